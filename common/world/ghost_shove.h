/* A ghost that has been batted off its path. It flies, hangs until any burst is over, and drifts back. Its
 * place is still a function of the tick, given these few numbers, so both ends show and predict the same. */
#pragma once

#include "common/world/ghost_path.h"

/* The furthest that any number of blows takes a ghost from its path. */
#define GHOST_SHOVE_MAX CELLS(6)

#define GHOST_SHOVE_STEP (FIXED_ONE / 16)

#define GHOST_FLIGHT_TICKS TICKS_FROM_MS(450)
#define GHOST_HANG_TICKS TICKS_FROM_MS(3000)
#define GHOST_RETURN_TICKS TICKS_FROM_MS(6000)
#define GHOST_SHOVE_TICKS (GHOST_FLIGHT_TICKS + GHOST_HANG_TICKS + GHOST_RETURN_TICKS)

/* All zero is a ghost on its path. */
typedef struct GhostShove {
    Tick start;
    int8_t from_x, from_y; /* How far off its path it was then, in GHOST_SHOVE_STEPs. */
    int8_t to_x, to_y;     /* How far off it the flight ends. */
} GhostShove;

/* A blow in that tick, on top of whatever is left of an earlier one. */
GhostShove ghost_shove_add(GhostShove earlier, Tick tick, Angle heading, Fixed distance);

Offset ghost_shove_offset(GhostShove shove, Tick tick);

static inline bool ghost_shove_is_over(GhostShove shove, Tick tick) {
    return shove.start == 0 || tick - shove.start >= GHOST_SHOVE_TICKS;
}

static inline Position ghost_place(const Ghost *ghost, GhostShove shove, Tick tick) {
    return position_add(ghost_position(ghost, tick), ghost_shove_offset(shove, tick));
}
