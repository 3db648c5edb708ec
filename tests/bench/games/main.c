/* Is it a game? Plays seeded games with bots, and prints how they went. docs/balance.md has the figures. */
#include "common/options/options.h"
#include "tests/bench/games/expedition_report.h"
#include "tests/bench/games/series.h"
#include "tests/bench/games/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define GOAL_TICKS (10 * MINUTE_TICKS)

typedef struct GamesOptions {
#define OPTIONS_FILE "tests/bench/games/options.def"
#include "common/options/option_fields.h"
} GamesOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "tests/bench/games/options.def"
#define OPTIONS_TYPE GamesOptions
#include "common/options/option_specs.h"
};

/* In the order of --case. */
static const struct {
    const char *title;
    TrialDesc desc;
} cases[] = {
    {"A party of four", {.bots = 4}},
    {"A lone bot", {.bots = 1}},
    {"A lone novice", {.bots = 1, .is_novice = true}},
    {"Standing still", {.bots = 1, .behaviour = BEHAVIOUR_IDLE}},
    {"Four who lose the key's bearer", {.bots = 4, .stops_at_descent = true, .loses_key_bearer = true}},
};

/* These follow in --case. */
static const ExpeditionDesc expeditions[] = {
    {.bots = 2},
    {.bots = 4},
    {.bots = 8},
    {.bots = 1},
    {.bots = 1, .is_novice = true},
    {.bots = 1, .is_immortal = true},
    {.bots = 2, .has_bad_link = true},
    {.bots = 2, .habit = HABIT_ALWAYS_LIT},
    {.bots = 2, .habit = HABIT_ALWAYS_SHUTTERED},
    {.bots = 2, .habit = HABIT_RUNS_PAST},
    {.bots = 2, .habit = HABIT_IGNORES_RUNES},
    {.bots = 2, .habit = HABIT_NEVER_HELPS},
    {.bots = 2, .habit = HABIT_RANDOM_RELICS},
};

static void print_costs(const Trial *trials, size_t games) {
    static const char *const sorts[ROOM_SORTS] = {"trap", "1 guard", "2 guards", "3 guards", "4 guards"};
    printf("  health lost / scored (rooms)  depth 1             depths 2-3          deeper\n");
    for (size_t sort = 0; sort < ROOM_SORTS; sort++) {
        printf("    %-24s", sorts[sort]);
        for (size_t band = 0; band < DEPTH_BANDS; band++) {
            RoomCosts sum = {0};
            for (size_t i = 0; i < games; i++) {
                RoomCosts costs = trials[i].costs[band][sort];
                sum = (RoomCosts){sum.rooms + costs.rooms, sum.scored + costs.scored, sum.lost + costs.lost};
            }
            double rooms = (double)MAX(sum.rooms, 1);
            printf("  %4.1f / %4.1f (%4" PRId64 ")", (double)sum.lost / rooms, (double)sum.scored / rooms,
                   sum.rooms);
        }
        printf("\n");
    }
}

static void print_summary(const TrialDesc *desc, const Trial *trials, size_t games) {
    Series hurts = {0}, descents = {0}, runs = {0}, depths = {0}, stays = {0}, gaps = {0};
    size_t won = 0, ambushed = 0, stuck = 0, bereft = 0, bereft_descents = 0;
    for (const Trial *trial = trials; trial < trials + games; trial++) {
        won += trial->first_descent && trial->first_descent <= GOAL_TICKS && trial->looted_first;
        ambushed += trial->first_hurt && trial->first_hurt < 5 * TICKS_PER_SECOND;
        stuck += trial->longest_stay >= GOAL_TICKS;
        bereft += trial->lost_key_bearer;
        bereft_descents += trial->lost_key_bearer && trial->first_descent;
        series_add_time(&hurts, trial->first_hurt);
        series_add_time(&descents, trial->first_descent);
        series_add_time(&stays, trial->longest_stay);
        series_add_time(&gaps, trial->opening_ticks / MAX(trial->opening_episodes, 1));
        series_add(&depths, trial->deepest);
        for (size_t bot = 0; bot < desc->bots; bot++) {
            series_add_time(&runs, trial->deaths[bot]);
        }
    }
    printf("  looted and descended within 10 min     %zu of %zu\n", won, games);
    printf("  hurt in the first 5 seconds            %zu of %zu\n", ambushed, games);
    printf("  stuck at one depth for 10 min          %zu of %zu\n", stuck, games);
    if (desc->loses_key_bearer) {
        printf("  descended after losing the bearer      %zu of %zu\n", bereft_descents, bereft);
    } else {
        printf("  first runs ended within %3d min        %zu of %zu\n", desc->minutes, runs.count,
               games * desc->bots);
    }
    series_finish(&hurts, "seconds to the first wound");
    series_finish(&descents, "seconds to the first descent");
    series_finish(&runs, "seconds that those runs lasted");
    series_finish(&stays, "longest stay at one depth, seconds");
    series_finish(&gaps, "seconds per episode, first 3 min");
    series_finish(&depths, "deepest");
    if (desc->bots == 1 && desc->behaviour == BEHAVIOUR_PLAY) {
        print_costs(trials, games);
    }
}

static void play_case(const GamesOptions *options, size_t which) {
    TrialDesc desc = cases[which].desc;
    desc.minutes = options->minutes;
    size_t games = (size_t)options->games;
    Trial *trials = allocate(games, sizeof *trials);
    printf("%s\n", cases[which].title);
    for (size_t i = 0; i < games; i++) {
        desc.seed = (uint64_t)options->first_seed + i;
        trials[i] = trial_run(&desc);
        if (options->each) {
            printf("  seed %" PRIu64
                   ": descent %.0f s, looted %d, death %.0f s, deepest %u, longest stay %.0f s\n",
                   desc.seed, ticks_in_seconds(trials[i].first_descent), trials[i].looted_first,
                   ticks_in_seconds(trials[i].deaths[0]), trials[i].deepest,
                   ticks_in_seconds(trials[i].longest_stay));
        }
    }
    print_summary(&desc, trials, games);
    fflush(stdout);
    free(trials);
}

static bool read_relics(const char *names, Build *build) {
    for (names += strspn(names, ", "); *names; names += strspn(names, ", ")) {
        char name[64];
        size_t length = strcspn(names, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length;
        if (!thing_is(thing_named(name), CATEGORY_RELIC)) {
            fprintf(stderr, "bench-games: \"%s\" is no relic; `gloam-server content` lists them\n", name);
            return false;
        }
        build_add(build, thing_named(name));
    }
    return true;
}

static int run(const void *values, const Invocation *invocation) {
    (void)invocation;
    const GamesOptions *options = values;
    Build given = {0}, shunned = {0};
    if (!read_relics(options->relics, &given) || !read_relics(options->shunned, &shunned)) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (options->which == 0 || (size_t)options->which == i + 1) {
            play_case(options, i);
        }
    }
    for (size_t i = 0; i < COUNT_OF(expeditions); i++) {
        if (options->which == 0 || (size_t)options->which == COUNT_OF(cases) + i + 1) {
            ExpeditionDesc desc = expeditions[i];
            desc.seed = (uint64_t)options->first_seed;
            desc.calling = options->calling_given ? calling_at(options->calling) : THING_NONE;
            desc.depths = options->depths;
            desc.skipped = options->skipped;
            desc.tier = options->tier;
            desc.given = given;
            desc.shunned_relic = shunned.kinds[0];
            for (int game = 0; game < options->games; game++, desc.seed++) {
                ExpeditionTrial *trial = expedition_trial_run(&desc);
                expedition_report(&desc, trial);
                free(trial);
            }
        }
    }
    return EXIT_SUCCESS;
}

static const Command program = {.name = "bench-games",
                                .summary = "Play seeded games with bots, on a simulated clock",
                                COMMAND_OPTIONS(GamesOptions, specs),
                                .run = run};

int main(int argc, char **argv) {
    return command_main(&program, argc, argv);
}
