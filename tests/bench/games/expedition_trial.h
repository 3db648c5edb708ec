/* One seeded expedition of bots on the simulated clock, and what came of it. */
#pragma once

#include "client/bot/bot.h"

#define EXPEDITION_BOTS_MAX 8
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
    int tier;    /* Its number. */
    int skipped; /* Depths that are left out at the start, and are not counted as cleared. */
    int depths;  /* It ends once this many are cleared, the run is won, or nobody stands. */
} ExpeditionDesc;

typedef struct DepthRecord {
    Tick ticks;      /* From the landing until the whole party is in camp, or the run ends. */
    Tick maze_ticks; /* Before anybody had entered the vault. */
    Tick lived_ticks, shuttered_ticks, dry_ticks; /* Summed over the bots that stand. */
    int level;                                    /* The party's, at its end. */
    int64_t damage[THING_KIND_COUNT];             /* By cause. */
    int64_t falls[THING_KIND_COUNT];
    int64_t events[EVENT_KIND_COUNT];
} DepthRecord;

typedef struct HeroRecord {
    ThingKind calling;
    int64_t damage[EXPEDITION_DEPTHS];
    int64_t offers[THING_KIND_COUNT];     /* How often each relic was dealt. */
    int64_t gained_at[THING_KIND_COUNT];  /* The depth from which each row of its build was its own. */
    int64_t held_ticks[THING_KIND_COUNT]; /* For which each weapon was in its hand. */
    int64_t shots[THING_KIND_COUNT];
} HeroRecord;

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
    int entered, cleared;
    bool is_won, is_stuck;
    Tick ticks; /* From the first camp until the end. */
    DepthRecord depths[EXPEDITION_DEPTHS];
    HeroRecord heroes[EXPEDITION_BOTS_MAX];
    int64_t deaths[THING_KIND_COUNT]; /* Falls from which nobody raised the hero, by cause. */
    Corrections corrections[ACTIVITY_COUNT];
} ExpeditionTrial;

/* The caller frees it. */
ExpeditionTrial *expedition_trial_run(const ExpeditionDesc *desc);
