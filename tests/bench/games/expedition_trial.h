/* One seeded expedition of bots on the simulated clock, and what came of it. */
#pragma once

#include "client/bot/bot.h"

#define EXPEDITION_BOTS_MAX 4
#define EXPEDITION_DEPTHS 12

/* A bot that cannot die can be mobbed for ever, although it has a way on. So after the first of these times
 * in one depth no new enemy is sent after it, and only after the second does it count as stuck. */
#define RESPITE_MINUTES 20
#define STUCK_MINUTES 30

typedef struct ExpeditionDesc {
    uint64_t seed;
    size_t bots;
    BotHabit habit;
    Build given; /* To each bot, at the start. */
    ThingKind shunned_relic;
    ThingKind calling; /* See BotDesc. */
    bool is_novice;
    bool is_immortal; /* Wounds heal at once and the Gloam never comes, so only being stuck ends it early. */
    bool has_bad_link;
    int skipped; /* Depths that are left out at the start, and are not counted as cleared. */
    int depths;  /* It ends once this many are cleared, or nobody stands. */
} ExpeditionDesc;

/* From the landing until the whole party is in camp. */
typedef struct DepthTime {
    Tick ticks;
    Tick maze_ticks; /* Before anybody had entered the vault. */
} DepthTime;

/* Snapshots, and how many of them corrected the predicted place. */
typedef struct Corrections {
    uint64_t snapshots, corrected;
} Corrections;

/* What a bot is doing as a snapshot comes. It may be doing several of these. */
typedef enum Activity {
    ACTIVITY_ANY,
    ACTIVITY_SHUTTERED,
    ACTIVITY_SPRINTING,
    ACTIVITY_AT_DOOR,
    ACTIVITY_COUNT
} Activity;

typedef struct ExpeditionTrial {
    int cleared;
    int cleared_in_respite;
    bool is_stuck;
    DepthTime times[EXPEDITION_DEPTHS];
    int64_t damage[THING_KIND_COUNT];
    ThingKind last_cause; /* Of the fall that ended it. */
    int64_t events[EVENT_KIND_COUNT];
    Tick lived_ticks, shuttered_ticks, dry_ticks; /* Summed over the bots that stand in a depth. */
    Corrections corrections[ACTIVITY_COUNT];
} ExpeditionTrial;

ExpeditionTrial expedition_trial_run(const ExpeditionDesc *desc);
