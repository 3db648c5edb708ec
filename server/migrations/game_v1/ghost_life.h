/* A ghost's cycle. Only noticing a player and being shot change its state; the rest follows from the tick. */
#pragma once

#include "server/migrations/game_v1/shared.h"

#define GHOST_FULL_LIFE 100
#define GHOST_BURST_RADIUS FIXED_RATIO(22, 10)

#define GHOST_SWELL_TICKS TICKS_FROM_MS(2000)
#define GHOST_BURST_TICKS TICKS_FROM_MS(500)
#define GHOST_REST_TICKS TICKS_FROM_MS(2500)
#define GHOST_BANISHED_TICKS TICKS_FROM_MS(12000)
#define GHOST_TICKS_PER_LIFE 6

typedef enum GhostPhase {
    GHOST_CALM,
    GHOST_SWELLING,
    GHOST_BURSTING,
    GHOST_BANISHED,
    GHOST_REGENERATING,
    GHOST_PHASE_COUNT,
} GhostPhase;

typedef struct GhostState {
    GhostPhase phase;
    Tick start;   /* Of the phase. A swelling is announced before it starts. */
    uint8_t life; /* While calm or regenerating, as it was at `start`. */
} GhostState;

/* The state of every ghost that nobody has disturbed. */
#define GHOST_UNDISTURBED ((GhostState){GHOST_CALM, -GHOST_REST_TICKS, GHOST_FULL_LIFE})

/* Moves on through the phases that have run out by `tick`. The functions below take a state so moved. */
GhostState v1_ghost_state_at(GhostState state, Tick tick);

uint8_t v1_ghost_life(GhostState state, Tick tick);

/* How far it reaches, to hurt and to be hit. 0 while banished. */
Fixed v1_ghost_radius(const Ghost *ghost, GhostState state, Tick tick);

/* A banished or regenerating ghost neither hurts nor stops a shot. */
bool v1_ghost_is_solid(GhostState state);

/* Calm, and rested since its last burst. */
bool v1_ghost_can_attack(GhostState state, Tick tick);

/* Rested and whole: no different from GHOST_UNDISTURBED. */
bool v1_ghost_is_settled(GhostState state, Tick tick);

GhostState v1_ghost_start_attack(GhostState state, Tick tick);
GhostState v1_ghost_drain(GhostState state, int damage, Tick tick);
