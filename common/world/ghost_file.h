/* Where the walkers of a ghost that goes in file are. Like the ghost's own place, theirs follow from the
 * tick. */
#pragma once

#include "common/world/ghost_life.h"

#define GHOST_FILE_MAX 7

/* Between two walkers, at most. */
#define GHOST_FILE_SPACING CELLS(0.6)

/* Lists them from the leader back, and returns how many. Any other ghost is a file of one. */
size_t ghost_file(const Ghost *ghost, ThingKind kind, Tick tick, Position places[GHOST_FILE_MAX]);

/* How far from the ghost's own place a walker can be. */
static inline Fixed ghost_file_reach(ThingKind kind) {
    return thing_row(kind)->ghost.walkers / 2 * GHOST_FILE_SPACING;
}

/* The walker nearest to a place. */
Position ghost_file_nearest(const Ghost *ghost, ThingKind kind, Tick tick, Position place);
