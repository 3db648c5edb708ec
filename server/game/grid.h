/* Finds what is near a place without looking at what is far. Cheap enough to rebuild every tick. */
#pragma once

#include "common/world/position.h"

typedef struct GridEntry GridEntry;

/* All zero is empty. */
typedef struct Grid {
    GridEntry *entries;
    uint32_t *buckets;
    uint32_t count, capacity;
} Grid;

typedef struct GridMatch {
    uint32_t index;  /* Counts the calls to grid_add. */
    uint32_t square; /* Of the distance, in cells, with 16 bits of fraction. */
} GridMatch;

/* Empties it, and makes room for this many. */
void grid_reset(Grid *grid, size_t count);
void grid_add(Grid *grid, Position position);
void grid_free(Grid *grid);

/* Lists up to `capacity` entries within `range`, at most 64 cells, in no useful order. */
size_t grid_near(const Grid *grid, Position centre, Fixed range, GridMatch *matches, size_t capacity);
