/* The part of a calling's ability that both ends run: its cooldown, and the step through a wall. */
#pragma once

#include "common/world/body.h"

/* How far ahead the wall may be. */
#define WALL_STEP_REACH CELLS(1.5)

/* For so long after its use, an ability shows on its user. */
#define ABILITY_GESTURE_TICKS TICKS_FROM_MS(500)

/* Doors, and the walls of vaults and camps, cannot be passed. The rest of the maze is all connected, so
 * there is always a way back. */
bool ability_can_pass(Maze *maze, Cell cell, Side side);

/* Where a step would end, clear of every wall. Returns false if the body faces no wall that it can pass. */
bool ability_find_step(const Body *body, const Terrain *terrain, Position *end);

/* One tick. The ability has been used if the body's `ability_ticks` has risen. */
void ability_step(Body *body, Input input, const BodyStats *stats, const Terrain *terrain);

static inline bool ability_is_ready(const Body *body, const BodyStats *stats) {
    return stats->abilities & CAN_USE_ABILITY && body->ability_ticks == 0;
}

/* From 1 as it is used, down to 0 once the gesture is over. */
static inline Fixed ability_gesture(const Body *body, const BodyStats *stats) {
    int age = (int)stats->ability_ticks - body->ability_ticks;
    return body->ability_ticks > 0 && age >= 0
               ? FIXED_RATIO(MAX(ABILITY_GESTURE_TICKS - age, 0), ABILITY_GESTURE_TICKS)
               : 0;
}
