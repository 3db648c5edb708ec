#include "tests/bench/games/expedition_trial.h"

#include "server/game/core/vault.h"
#include "tests/bench/games/series.h"
#include "tests/sim/sim.h"

#include <stdio.h>
#include <string.h>

#define DOOR_RANGE CELLS(2)

/* Less than a round trip, so that no card is dealt and taken unseen. */
#define LOOKING_PERIOD (25 * MILLISECOND)

static const Impairment ordinary_link = {.lag_ms = 30, .jitter_ms = 2};
static const Impairment bad_link = {.lag_ms = 150, .jitter_ms = 10, .loss_percent = 5};

typedef struct Member {
    SimClient *client;
    Bot *bot;
    HeroRecord *record;
    ClientCounts counted;
    ThingKind dealt[OFFER_DEALT];
    ThingKind felled_by; /* THING_NONE once that fall has been counted as a death. */
    uint8_t shots;
} Member;

typedef struct Timekeeper {
    const ExpeditionDesc *desc;
    ExpeditionTrial *trial;
    Tick looked_at, landed_at;
    Member members[EXPEDITION_BOTS_MAX];
} Timekeeper;

static void drive(SimClient *client, Micros now) {
    bot_update(((Member *)client->desc.owner)->bot, now);
}

static Member *member_of(Timekeeper *keeper, EntityId id) {
    for (Member *member = keeper->members; member < keeper->members + keeper->desc->bots; member++) {
        const Player *player = sim_player(member->client);
        if (player && player->id == id) {
            return member;
        }
    }
    return NULL;
}

static void read_event(Timekeeper *keeper, const GameEvent *event) {
    ExpeditionTrial *trial = keeper->trial;
    DepthRecord *depth = &trial->depths[trial->cleared];
    Member *member = member_of(keeper, event->player);
    depth->events[event->kind]++;
    trial->is_won |= event->kind == EVENT_VICTORY;
    if (member && event->kind == EVENT_DAMAGE) {
        depth->damage[event->thing] += event->amount;
        member->record->damage[trial->cleared] += event->amount;
    } else if (member && event->kind == EVENT_FALL) {
        depth->falls[event->thing]++;
        member->felled_by = event->thing;
    } else if (member && member->felled_by != THING_NONE &&
               (event->kind == EVENT_WISP || event->kind == EVENT_DEATH)) {
        trial->deaths[member->felled_by]++;
        member->felled_by = THING_NONE;
    }
}

static void note_build(Member *member, const Hero *hero) {
    HeroRecord *record = member->record;
    record->calling = build_calling(&hero->build);
    for (size_t i = build_count(&hero->build); i-- > 0 && record->gained_at[hero->build.kinds[i]] == 0;) {
        record->gained_at[hero->build.kinds[i]] = hero->body.position.depth;
    }
    bool is_new_deal = memcmp(member->dealt, hero->dealt, sizeof hero->dealt) != 0;
    for (size_t i = 0; is_new_deal && i < OFFER_DEALT; i++) {
        record->offers[hero->dealt[i]] += hero->dealt[i] != THING_NONE;
        member->dealt[i] = hero->dealt[i];
    }
}

static bool is_at_door(const Player *player) {
    for (int door = 0; player->room >= 0 && door < player->vault->layout.passage_count; door++) {
        if (position_within(player_position(player), vault_door_position(&player->vault->layout, door),
                            DOOR_RANGE)) {
            return true;
        }
    }
    return false;
}

static void count_corrections(ExpeditionTrial *trial, Member *member, const Player *player) {
    const ClientCounts *counts = &sim_state(member->client)->counts;
    const bool does[ACTIVITY_COUNT] = {true, player->hero.body.is_shuttered, player->input.sprint,
                                       is_at_door(player)};
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        trial->corrections[activity].snapshots +=
            does[activity] * (counts->snapshots_used - member->counted.snapshots_used);
        trial->corrections[activity].corrected +=
            does[activity] * (counts->corrections - member->counted.corrections);
    }
    member->counted = *counts;
}

static void watch(Timekeeper *keeper, Game *game, Member *member) {
    ExpeditionTrial *trial = keeper->trial;
    Player *player = sim_player(member->client);
    if (player && keeper->desc->has_bad_link) {
        count_corrections(trial, member, player);
    }
    for (size_t i = 0; player && i < build_count(&keeper->desc->given); i++) {
        build_add(&player->hero.build, keeper->desc->given.kinds[i]);
    }
    if (player) {
        note_build(member, &player->hero);
    }
    if (!player || !player_is_alive(player) || player->hero.is_in_camp) {
        return;
    }
    Tick passed = game_tick(game) - keeper->looked_at;
    DepthRecord *depth = &trial->depths[trial->cleared];
    depth->lived_ticks += passed;
    depth->shuttered_ticks += player->hero.body.is_shuttered * passed;
    depth->dry_ticks += (player->hero.fuel_ticks == 0) * passed;
    depth->level = player->hero.level;
    if ((player->room >= 0 || game->expedition.fight.stage != HALL_NONE) && depth->maze_ticks == 0) {
        depth->maze_ticks = game_tick(game) - keeper->landed_at;
    }
    member->record->held_ticks[player->hero.weapon] += passed;
    member->record->shots[player->hero.weapon] += player->shots != member->shots;
    member->shots = player->shots;
    if (keeper->desc->is_immortal) {
        player->hero.health = hero_full_health(&player->hero, game->rules);
        player->vitals.fall_tick = 0;
        game->expedition.gloam_at = INT32_MAX / 2;
        if (game->expedition.elapsed_ticks > RESPITE_MINUTES * MINUTE_TICKS) {
            player->next_roamer = game_tick(game) + MINUTE_TICKS;
        }
    }
}

static bool goes_on(Timekeeper *keeper, Game *game) {
    ExpeditionTrial *trial = keeper->trial;
    const Expedition *expedition = &game->expedition;
    Tick now = game_tick(game);
    trial->entered = trial->cleared + 1;
    trial->depths[trial->cleared].ticks = now - keeper->landed_at;
    trial->cleared += trial->is_won || expedition->depth > keeper->desc->skipped + trial->entered;
    if (trial->is_won || trial->cleared == keeper->desc->depths || expedition->phase == JOURNEY_OVER) {
        return false;
    }
    /* A camp that is never left is as stuck as a depth. */
    trial->is_stuck =
        now - keeper->landed_at > STUCK_MINUTES * MINUTE_TICKS * (expedition->phase == JOURNEY_CAMP ? 2 : 1);
    keeper->landed_at =
        expedition->phase == JOURNEY_DEPTH ? now - expedition->elapsed_ticks : keeper->landed_at;
    for (size_t bot = 0; bot < keeper->desc->bots; bot++) {
        watch(keeper, game, &keeper->members[bot]);
    }
    keeper->looked_at = now;
    return !trial->is_stuck;
}

ExpeditionTrial *expedition_trial_run(const ExpeditionDesc *desc) {
    Sim *sim = sim_prepare(desc->seed);
    sim->options.mode = MODE_EXPEDITION;
    sim->options.tier = desc->tier;
    sim->options.tier_given = true;
    sim_start_server(sim);
    BotScratch *scratch = bot_scratch_create();
    Timekeeper keeper = {.desc = desc, .trial = allocate(1, sizeof *keeper.trial)};
    for (size_t bot = 0; bot < desc->bots; bot++) {
        Member *member = &keeper.members[bot];
        member->record = &keeper.trial->heroes[bot];
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "bot%zu", bot + 1);
        member->client =
            sim_connect(sim, &(SimClientDesc){.name = name,
                                              .link = desc->has_bad_link ? bad_link : ordinary_link,
                                              .driver = drive,
                                              .owner = member});
        member->bot = bot_create(&(BotDesc){.client = member->client->client,
                                            .scratch = scratch,
                                            .is_novice = desc->is_novice,
                                            .habit = desc->habit,
                                            .calling = desc->calling,
                                            .shunned_relic = desc->shunned_relic,
                                            .seed = hash_add(desc->seed, bot)});
    }
    SIM_RUN_UNTIL(sim, sim_player(keeper.members[0].client), 10000);
    if (desc->skipped > 0) {
        SIM_RUN_UNTIL(sim, sim_game(sim)->expedition.phase == JOURNEY_DEPTH, 60000);
        Problem order;
        problem_set(&order, "depth %d", desc->skipped + 1);
        clients_apply(sim->server, &(GameCommand){COMMAND_STAGE, sim_player(keeper.members[0].client)->slot,
                                                  .order = order.text});
    }
    Tick start = keeper.landed_at = game_tick(sim_game(sim));
    while (goes_on(&keeper, sim_game(sim))) {
        for (Micros end = sim->now + LOOKING_PERIOD; sim->now < end;) {
            sim_advance(sim, end);
            GameEvents events = server_take_events(sim->server);
            for (size_t i = 0; i < events.count; i++) {
                read_event(&keeper, &events.events[i]);
            }
        }
    }
    keeper.trial->ticks = game_tick(sim_game(sim)) - start;
    sim_destroy(sim);
    for (size_t bot = 0; bot < desc->bots; bot++) {
        bot_destroy(keeper.members[bot].bot);
    }
    bot_scratch_destroy(scratch);
    return keeper.trial;
}
