/* The coloured light that torches, flashes and ghosts cast on the grid. Walls stop it. */
#pragma once

#include "common/render/cell_grid.h"

#define NODES_PER_CELL 4
#define LIGHT_MAP_SIZE (GRID_SIZE * NODES_PER_CELL)

/* A flame's light weakens with the root of this. A macro, so that it serves vectors too. */
#define FALL_OFF(square_cells) (0.62F + (square_cells)*0.3F)

/* A node holds red, green and blue in ten bits each, from the top. This much is a light of 1. */
#define NODE_FULL 512

/* Red, green, blue and a spare. */
typedef float LightSum __attribute__((vector_size(16)));

typedef struct LightMap {
    uint32_t nodes[LIGHT_MAP_SIZE][LIGHT_MAP_SIZE]; /* By [y][x], at the centres of a cell's squares. */
    LightSum sums[LIGHT_MAP_SIZE][LIGHT_MAP_SIZE];
    bool touched[GRID_SIZE][GRID_SIZE];
    bool filled[GRID_SIZE][GRID_SIZE];
} LightMap;

typedef struct Lamp {
    float x, y;  /* In grid coordinates. */
    float reach; /* At which it has faded to nothing. At most LIGHT_REACH_MAX. */
    Vec colour;
    bool
        carries; /* It falls off as the viewer's torch does, and has firm shadows. Others make a soft pool. */
} Lamp;

void light_map_add(LightMap *map, const CellGrid *grid, Lamp lamp);

/* Makes the nodes show what was added since the last call, and marks the lit cells in the grid. */
void light_map_finish(LightMap *map, CellGrid *grid);
