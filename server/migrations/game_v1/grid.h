/* Finds what is near a place without looking at what is far. Cheap enough to rebuild every tick. */
#pragma once

#include "server/migrations/game_v1/shared.h"

typedef struct GridEntry GridEntry;

/* All zero is empty. */
typedef struct Grid {
    GridEntry *entries;
    uint32_t *buckets;
    uint32_t count, capacity;
    uint32_t side;
} Grid;

typedef struct GridMatch {
    uint32_t index;  /* Counts the calls to v1_grid_add. */
    uint32_t square; /* Of the distance, in cells, with 16 bits of fraction. */
} GridMatch;

/* Suits ranges up to about a view. */
#define GRID_SIDE 32

/* Empties it, and makes room for this many. A search looks at whole squares of this side, a power of two. */
void v1_grid_reset(Grid *grid, size_t count, uint32_t side);
void v1_grid_add(Grid *grid, Position position);
void v1_grid_free(Grid *grid);

/* Lists up to `capacity` entries within `range`, at most 64 cells, in no useful order. */
size_t v1_grid_near(const Grid *grid, Position centre, Fixed range, GridMatch *matches, size_t capacity);
