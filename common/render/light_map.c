#include "common/render/light_map.h"

#include <string.h>

#define NODE_REACH (LIGHT_REACH_MAX * NODES_PER_CELL + 1)

#define BRIGHTEST (1.15F * NODE_FULL)

typedef struct Source {
    float x, y, reach; /* In nodes. */
    Vec colour;
} Source;

/* Whether light can come into a node from the one that lies `step` before it on an axis. */
static bool is_open(uint32_t cell, int node, int step, uint32_t low_wall, uint32_t high_wall) {
    int part = node % NODES_PER_CELL;
    return step > 0 ? part != 0 || !(cell & low_wall) : part != NODES_PER_CELL - 1 || !(cell & high_wall);
}

/* Spreads outward over one quarter of the plane. A node sees as much of the source as do its two neighbours
 * on the source's side, weighted by direction, so shadows are soft and no light crosses a wall. */
static void spread(LightMap *map, const Grid *grid, Source source, int step_x, int step_y) {
    float seen[NODE_REACH + 1] = {0};
    int columns = (int)source.reach + 1;
    float per_square = 1 / (source.reach * source.reach);
    bool any_seen = true;
    for (int j = 0; j <= (int)source.reach + 1 && any_seen; j++) {
        int y = (int)source.y + j * step_y;
        float dy = (float)y + 0.5F - source.y;
        float beside = 0;
        any_seen = false;
        for (int i = 0; i <= columns; i++) {
            int x = (int)source.x + i * step_x;
            float dx = (float)x + 0.5F - source.x;
            float left = 1 - (dx * dx + dy * dy) * per_square;
            if (left <= 0 || x < 0 || y < 0 || x >= LIGHT_MAP_SIZE || y >= LIGHT_MAP_SIZE) {
                break;
            }
            uint32_t cell = grid->cells[y / NODES_PER_CELL][x / NODES_PER_CELL];
            float from_x = is_open(cell, x, step_x, CELL_WEST, CELL_EAST) ? beside : 0;
            float from_y = is_open(cell, y, step_y, CELL_NORTH, CELL_SOUTH) ? seen[i] : 0;
            /* Most nodes are in the open, and need no weighing. */
            float weighed = from_x == from_y ? from_x : mix(from_y, from_x, (float)i / (float)(i + j));
            beside = seen[i] = i + j ? weighed : 1;
            any_seen |= beside > 0.01F;
            /* The axes belong to two quarters, and only one of them adds. */
            if (beside > 0.01F && (i || step_x > 0) && (j || step_y > 0)) {
                map->sums[y][x] =
                    vec_add(map->sums[y][x], vec_scale(source.colour, beside * left * left * left));
                map->touched[y / NODES_PER_CELL][x / NODES_PER_CELL] = true;
            }
        }
    }
}

/* A light dims as it sinks into a wall, so that a ghost's does not jump from one side to the other. */
static float clearance(const Grid *grid, float x, float y) {
    uint32_t cell = grid->cells[(int)y][(int)x];
    float gaps[SIDE_COUNT] = {1 - fraction(x), 1 - fraction(y), fraction(x), fraction(y)};
    float nearest = 1;
    for (int side = 0; side < SIDE_COUNT; side++) {
        nearest = cell >> side & 1 ? least(nearest, gaps[side]) : nearest;
    }
    return ease(0, 0.14F, nearest);
}

void light_map_add(LightMap *map, const Grid *grid, float x, float y, float reach, Vec colour) {
    if (!(x >= 0 && y >= 0 && x < GRID_SIZE && y < GRID_SIZE)) {
        return;
    }
    Source source = {x * NODES_PER_CELL, y * NODES_PER_CELL,
                     bound(reach, 0.25F, LIGHT_REACH_MAX) * NODES_PER_CELL,
                     vec_scale(colour, clearance(grid, x, y) * NODE_FULL)};
    for (int quarter = 0; quarter < 4; quarter++) {
        spread(map, grid, source, quarter % 2 * 2 - 1, quarter / 2 * 2 - 1);
    }
}

static void pack_cell(LightMap *map, int cell_x, int cell_y) {
    for (int y = cell_y * NODES_PER_CELL; y < (cell_y + 1) * NODES_PER_CELL; y++) {
        for (int x = cell_x * NODES_PER_CELL; x < (cell_x + 1) * NODES_PER_CELL; x++) {
            Vec sum = map->sums[y][x];
            /* However many lights meet, the sum keeps its hue and fits its bits. */
            sum = vec_scale(sum, BRIGHTEST / (BRIGHTEST + most(sum.x, most(sum.y, sum.z))));
            map->nodes[y][x] = (uint32_t)sum.x << 20 | (uint32_t)sum.y << 10 | (uint32_t)sum.z;
            map->sums[y][x] = (Vec){0};
        }
    }
}

/* Nodes are blended with their neighbours, so light shows a little way into each cell that is open to it. */
static void mark_lit(Grid *grid, int x, int y) {
    for (int j = MAX(y - 1, 0); j <= MIN(y + 1, GRID_SIZE - 1); j++) {
        for (int i = MAX(x - 1, 0); i <= MIN(x + 1, GRID_SIZE - 1); i++) {
            grid->cells[j][i] |= CELL_LIT;
        }
    }
}

void light_map_finish(LightMap *map, Grid *grid) {
    for (int y = 0; y < GRID_SIZE; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            grid->cells[y][x] &= ~(uint32_t)CELL_LIT;
        }
    }
    for (int y = 0; y < GRID_SIZE; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            if (map->touched[y][x] || map->filled[y][x]) {
                pack_cell(map, x, y);
            }
            if (map->touched[y][x]) {
                mark_lit(grid, x, y);
            }
        }
    }
    memcpy(map->filled, map->touched, sizeof map->filled);
    memset(map->touched, 0, sizeof map->touched);
}
