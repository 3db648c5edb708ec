/* The plane is cut into square sectors. Each is generated alone, and is connected within itself. */
#pragma once

#include "common/base/hash.h"
#include "common/world/position.h"

#define SECTOR_SIZE 32

/* Raise this when a seed stops giving the same walls, vault layouts, depth plans or ghosts. Saves record it.
 */
#define GENERATOR_VERSION 1

/* Everything that the walls follow from. */
typedef struct MazeDesc {
    uint64_t seed;
    Fixed density_x; /* 0 to 1: the share of walls that stand in the way of walking along x */
    Fixed density_y;
    /* The mode's, and never stored or sent. With 0 there are no strata, and the maze is that of 0.1.0. */
    int stratum_depths;
} MazeDesc;

static inline bool maze_desc_equal(MazeDesc a, MazeDesc b) {
    return a.seed == b.seed && a.density_x == b.density_x && a.density_y == b.density_y &&
           a.stratum_depths == b.stratum_depths;
}

#define MAZE_DEFAULT_DENSITY 0.5

/* Keeps the things that are drawn from one seed and place independent of each other. */
typedef enum Purpose {
    PURPOSE_WALLS = 1,
    PURPOSE_PASSAGES,
    PURPOSE_VAULT_SITE,
    PURPOSE_VAULT_LAYOUT,
    PURPOSE_VAULT_FILLING,
    PURPOSE_GHOSTS,
    PURPOSE_REGION,
    PURPOSE_DEPTH_PLAN,
    PURPOSE_FEATURES,
    PURPOSE_HAZARDS,
} Purpose;

static inline uint64_t place_hash(uint64_t seed, Purpose purpose, Cell cell) {
    return hash_add(hash_add(seed, (uint64_t)purpose << 16 | cell.depth), (uint64_t)cell.x << 32 | cell.y);
}

/* A sector is named by its north-west cell. */
static inline Cell sector_of(Cell cell) {
    return (Cell){cell.x & ~(SECTOR_SIZE - 1U), cell.y & ~(SECTOR_SIZE - 1U), cell.depth};
}
