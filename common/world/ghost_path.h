/* Which ghosts exist, and where each is. A ghost's position is a function of the seed and the tick alone. */
#pragma once

#include "common/base/tick.h"
#include "common/world/position.h"

#define GHOSTS_PER_TILE 10

/* No ghost covers more than this many cells in a tick. */
#define GHOST_SPEED_LIMIT FIXED_RATIO(15, 10 * TICKS_PER_SECOND)

/* Room for every ghost within VIEW_DISTANCE and a little more, at any depth. */
#define GHOSTS_NEAR_MAX 128

#define GHOST_TAG_BITS 14

typedef struct Ghost {
    Position anchor; /* The centre of its large circle. */
    uint64_t key;    /* Names it in the whole world, and seeds its path and size. */
    uint16_t tag;    /* Names it among the ghosts that one viewer can meet. */
} Ghost;

typedef struct GhostSighting {
    Ghost ghost;
    Position position;
} GhostSighting;

Position ghost_position(const Ghost *ghost, Tick tick);

/* Lists up to `capacity` ghosts within `range` of a place, and returns how many. */
size_t ghosts_near(uint64_t seed, Position centre, Fixed range, Tick tick, GhostSighting *found,
                   size_t capacity);
