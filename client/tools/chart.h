/* A square of the maze seen from above. */
#pragma once

#include "common/render/renderer.h"

#define MAP_CELLS_MAX 2048

typedef struct Chart {
    Maze *maze;
    Cell corner; /* At the top left. */
    int cells;   /* Along each side. */
} Chart;

/* 2 * cells + 1 lines of as many characters, for the caller to free. `#` is a wall or a post, `+` a door, `G`
 * a vault's gate, `.` a vault's floor and `O` its hole. */
char *chart_text(Chart chart);

/* For the caller to destroy. */
Frame chart_picture(Chart chart, bool ghost_paths);
