/* One seeded game of bots on the simulated clock, and what came of it. */
#pragma once

#include "client/bot/bot.h"

#define TRIAL_BOTS_MAX 4

/* Costs are kept apart for depth 1, depths 2 and 3, and all below. */
#define DEPTH_BANDS 3

/* A trap, or that many guards. */
#define ROOM_SORTS 5

typedef struct TrialDesc {
    uint64_t seed;
    size_t bots;
    BotBehaviour behaviour;
    bool is_novice;
    int minutes;           /* It ends sooner if every bot's first run has. */
    bool stops_at_descent; /* The first one. */
    bool loses_key_bearer; /* Whoever takes a key leaves at once or, with an odd seed, is struck down. */
} TrialDesc;

typedef struct RoomCosts {
    int64_t rooms, scored, lost; /* Entered; the health that their rules say they cost; what they took. */
} RoomCosts;

/* Times are in ticks from the start, and 0 for never. */
typedef struct Trial {
    Tick first_hurt, first_descent;
    bool looted_first; /* A chest was opened before that descent. */
    bool lost_key_bearer;
    Tick deaths[TRIAL_BOTS_MAX];
    Depth deepest;
    Tick longest_stay; /* Of a living hero at one depth. */
    Tick
        opening_ticks; /* The first bot's first minutes, and the episodes in them: a fight, a find, a trap. */
    int opening_episodes;
    RoomCosts costs[DEPTH_BANDS][ROOM_SORTS];
} Trial;

Trial trial_run(const TrialDesc *desc);
