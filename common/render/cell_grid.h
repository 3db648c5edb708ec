/* The cells around the camera, in a form that the kernel can read. Grid coordinates count cells from the
 * grid's north-west corner, so they are small wherever in the maze the camera is. */
#pragma once

#include "common/render/theme.h"
#include "common/render/viewport.h"

#define GRID_REACH 19
#define GRID_SIZE (2 * GRID_REACH + 1)
#define GRID_DOORS_MAX 256

/* The parts of a cell's word. A wall is bit 1 << Side, and includes a door that is not yet open. */
enum {
    CELL_EAST = 1 << SIDE_EAST,
    CELL_SOUTH = 1 << SIDE_SOUTH,
    CELL_WEST = 1 << SIDE_WEST,
    CELL_NORTH = 1 << SIDE_NORTH,
    CELL_POST_NW = 1 << 4,
    CELL_POST_NE = 1 << 5,
    CELL_POST_SW = 1 << 6,
    CELL_POST_SE = 1 << 7,
    CELL_LIT = 1 << 8, /* The light map has something here. */
    CELL_IN_VAULT = 1 << 9,
    CELL_FLOOR_SHIFT = 16,
    CELL_CEILING_SHIFT = 24,
};

/* On the west or north side of a grid cell. */
typedef struct GridDoor {
    int x, y;
    Side side;
    bool gate;
    DoorState state;
} GridDoor;

typedef struct CellGrid {
    bool filled, is_camp;
    MazeDesc maze;
    Stratum stratum;
    Material flood; /* The frame that flooded cells show. */
    Cell corner;
    float camera_x, camera_y;
    uint32_t cells[GRID_SIZE][GRID_SIZE]; /* By [y][x]. */
    Theme themes[GRID_SIZE][GRID_SIZE];
    int door_count;
    GridDoor doors[GRID_DOORS_MAX];
} CellGrid;

/* Centres the grid on the camera, and reads the doors. */
void cell_grid_update(CellGrid *grid, const Scene *scene);

bool door_is_gate(Maze *maze, Cell cell, Side side);

/* The grid coordinates, in x and y, of a point in view space. */
static inline Vec cell_grid_point(const CellGrid *grid, const Viewport *view, Vec point) {
    return (Vec){grid->camera_x + point.z * view->ahead_x - point.x * view->ahead_y,
                 grid->camera_y + point.z * view->ahead_y + point.x * view->ahead_x, 0};
}
