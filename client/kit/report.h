/* The figures that a run of bots ends with. */
#pragma once

#include "common/base/text.h"
#include "common/content/things.h"
#include "common/os/clock.h"

#include <stdio.h>

/* Later runs are counted in `deaths`, but not listed. */
#define REPORT_RUNS_MAX 100000

/* Field, its name in reports and expectations, decimal places, meaning. */
#define REPORT_FIELDS(X)                                                                                     \
    X(REPORT_COUNT, "count", 0, "bots asked for")                                                            \
    X(REPORT_JOINED, "joined", 0, "bots that joined")                                                        \
    X(REPORT_DROPPED, "dropped", 0, "joined, but not connected at the end")                                  \
    X(REPORT_RESUMED, "resumed", 0, "lost connections that came back")                                       \
    X(REPORT_JOIN_SECONDS, "join_seconds", 2, "until the last had joined")                                   \
    X(REPORT_JOIN_P50, "join_p50_ms", 0, "a bot took to join: the median")                                   \
    X(REPORT_JOIN_P95, "join_p95_ms", 0, "the 95th percentile")                                              \
    X(REPORT_JOIN_P99, "join_p99_ms", 0, "the 99th")                                                         \
    X(REPORT_SECONDS, "seconds", 2, "played once all had joined")                                            \
    X(REPORT_ROUND_TRIP, "round_trip_ms", 1, "mean")                                                         \
    X(REPORT_ROUND_TRIP_P50, "round_trip_p50_ms", 1, "the median")                                           \
    X(REPORT_ROUND_TRIP_P95, "round_trip_p95_ms", 1, "the 95th percentile")                                  \
    X(REPORT_ROUND_TRIP_P99, "round_trip_p99_ms", 1, "the 99th")                                             \
    X(REPORT_SNAPSHOTS, "snapshots_per_s", 2, "for each bot")                                                \
    X(REPORT_BYTES_DOWN, "bytes_down_per_s", 0, "for each bot, with IP and UDP headers")                     \
    X(REPORT_BYTES_UP, "bytes_up_per_s", 0, "for each bot, with IP and UDP headers")                         \
    X(REPORT_PLAYERS_IN_VIEW, "players_in_view", 2, "others, on average")                                    \
    X(REPORT_ALIVE, "alive_percent", 2, "of snapshots")                                                      \
    X(REPORT_CORRECTIONS, "corrections_percent", 3, "of snapshots moved the predicted self")                 \
    X(REPORT_SHOTS, "shots", 0, "fired")                                                                     \
    X(REPORT_HITS, "hits", 0, "as the server judged")                                                        \
    X(REPORT_HITS_SEEN, "hits_seen", 0, "as the bots saw")                                                   \
    X(REPORT_HITS_FORESTALLED, "hits_forestalled", 0, "of those: another had just killed the target")        \
    X(REPORT_HITS_CONFIRMED, "hits_confirmed_percent", 3, "of the hits seen and not forestalled")            \
    X(REPORT_KILLS, "kills", 0, "hunters killed")                                                            \
    X(REPORT_CHESTS, "chests", 0, "opened")                                                                  \
    X(REPORT_FALLS, "falls", 0, "brought down, with a mate to revive them")                                  \
    X(REPORT_DEATHS, "deaths", 0, "runs ended")                                                              \
    X(REPORT_RESTARTS, "restarts", 0, "runs begun after a death")                                            \
    X(REPORT_DEEPEST, "deepest", 0, "depth reached")                                                         \
    X(REPORT_CPU, "cpu_us_per_s", 0, "this program's processor time for each bot")                           \
    X(REPORT_LONGEST_PAUSE, "longest_pause_ms", 0, "that this program left a bot without an update")

typedef enum ReportField {
#define AS_FIELD(field, name, places, meaning) field,
    REPORT_FIELDS(AS_FIELD)
#undef AS_FIELD
        REPORT_FIELD_COUNT
} ReportField;

typedef struct FinishedRun {
    char player[NAME_SIZE]; /* Empty if the run was the whole party's. */
    char party[NAME_SIZE];
    Tick last_tick;
    Micros ended_at;
    int depth;
    Micros duration;
    int64_t score;
    bool won;
    ThingKind cause; /* Of the death. */
} FinishedRun;

typedef struct Report {
    double values[REPORT_FIELD_COUNT]; /* NaN for a share or mean of nothing. */
    const FinishedRun *runs;           /* Borrowed. In the order that they ended. */
    size_t run_count;
} Report;

const char *report_field_name(ReportField field);

/* Rounded as it is printed. */
double report_value(const Report *report, ReportField field);

void report_print(const Report *report, FILE *out);

/* One object on one line. NaN becomes null. */
void report_print_json(const Report *report, FILE *out);
