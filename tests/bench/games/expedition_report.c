#include "tests/bench/games/expedition_report.h"

#include "tests/bench/games/series.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double percent(int64_t part, int64_t whole) {
    return 100.0 * (double)part / (double)MAX(whole, 1);
}

static void print_depths(const ExpeditionTrial *trials, size_t games, int depths) {
    double sum = 0, squares = 0;
    int stuck = 0, slow = 0;
    for (const ExpeditionTrial *trial = trials; trial < trials + games; trial++) {
        sum += trial->cleared;
        squares += trial->cleared * trial->cleared;
        stuck += trial->is_stuck;
        slow += trial->cleared_in_respite;
    }
    double mean = sum / (double)games;
    printf("  depths cleared: %.0f, mean %.2f, standard error %.2f; after a respite %d; stuck %d\n"
           "  games that cleared each depth:",
           sum, mean, sqrt((squares / (double)games - mean * mean) / (double)MAX(games - 1, 1)), slow, stuck);
    for (int depth = 1; depth <= depths; depth++) {
        int passed = 0;
        for (size_t i = 0; i < games; i++) {
            passed += trials[i].cleared >= depth;
        }
        printf(" %d", passed);
    }
    printf("\n");
}

static void print_times(const ExpeditionTrial *trials, size_t games) {
    Series times = {0}, shares = {0};
    Tick all = 0, in_maze = 0, lived = 0, shuttered = 0, dry = 0;
    int64_t count = 0, in_range = 0;
    for (const ExpeditionTrial *trial = trials; trial < trials + games; trial++) {
        for (const DepthTime *time = trial->times; time < trial->times + trial->cleared; time++) {
            series_add_time(&times, time->ticks);
            series_add(&shares, percent(time->maze_ticks, time->ticks));
            all += time->ticks;
            in_maze += time->maze_ticks;
            count++;
            in_range += time->ticks >= 3 * MINUTE_TICKS && time->ticks <= 4 * MINUTE_TICKS;
        }
        lived += trial->lived_ticks;
        shuttered += trial->shuttered_ticks;
        dry += trial->dry_ticks;
    }
    series_finish(&times, "seconds for a depth");
    series_finish(&shares, "percent of it in the maze");
    printf("  mean %.0f s, %.0f%% in the maze; %.0f%% take 3 to 4 minutes; shuttered %.0f%%, out of oil "
           "%.0f%% of the time\n",
           ticks_in_seconds(all / MAX(count, 1)), percent(in_maze, all), percent(in_range, count),
           percent(shuttered, lived), percent(dry, lived));
}

static void print_causes(const ExpeditionTrial *trials, size_t games, int depths) {
    int64_t entered = 0;
    for (size_t i = 0; i < games; i++) {
        entered += MIN(trials[i].cleared + 1, depths);
    }
    printf("  damage in a depth (runs ended):");
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        int64_t damage = 0, ends = 0;
        for (const ExpeditionTrial *trial = trials; trial < trials + games; trial++) {
            damage += trial->damage[kind];
            ends += trial->cleared < depths && !trial->is_stuck && trial->last_cause == kind;
        }
        if (damage > 0) {
            printf(" %s %" PRId64 " (%" PRId64 ")", thing_row(kind)->name, damage / entered, ends);
        }
    }
    static const EventKind shown[] = {EVENT_KILL,        EVENT_FALL,    EVENT_REVIVAL, EVENT_WISP,
                                      EVENT_SNUFFED,     EVENT_KINDLED, EVENT_OIL,     EVENT_CHEST,
                                      EVENT_TRAP_SPRUNG, EVENT_GLOAM};
    printf("\n  events in a depth:");
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        int64_t count = 0;
        for (const ExpeditionTrial *trial = trials; trial < trials + games; trial++) {
            count += trial->events[shown[i]];
        }
        printf(" %s %.2f", event_name(shown[i]), (double)count / (double)entered);
    }
    printf("\n");
}

static void print_corrections(const ExpeditionTrial *trials, size_t games) {
    static const char *const names[ACTIVITY_COUNT] = {"in all", "shuttered", "sprinting", "at a door"};
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        int64_t snapshots = 0, corrected = 0;
        for (size_t i = 0; i < games; i++) {
            snapshots += (int64_t)trials[i].corrections[activity].snapshots;
            corrected += (int64_t)trials[i].corrections[activity].corrected;
        }
        printf("  corrections %-10s %.3f%% of %" PRId64 " snapshots\n", names[activity],
               percent(corrected, snapshots), snapshots);
    }
}

void expedition_report(ExpeditionDesc desc, size_t games, bool prints_each) {
    ExpeditionTrial *trials = allocate(games, sizeof *trials);
    for (ExpeditionTrial *trial = trials; trial < trials + games; trial++, desc.seed++) {
        *trial = expedition_trial_run(&desc);
        if (prints_each || trial->is_stuck) {
            printf("  seed %" PRIu64 ": cleared %d, then %s\n", desc.seed, trial->cleared,
                   trial->is_stuck                 ? "stuck"
                   : trial->cleared == desc.depths ? "done"
                                                   : thing_row(trial->last_cause)->name);
            fflush(stdout);
        }
    }
    print_depths(trials, games, desc.depths);
    print_times(trials, games);
    print_causes(trials, games, desc.depths);
    if (desc.has_bad_link) {
        print_corrections(trials, games);
    }
    free(trials);
}
