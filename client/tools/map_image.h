/* A square of the maze seen from above. */
#pragma once

#include "common/render/renderer.h"

#define MAP_CELLS_MAX 2048

typedef struct MapImage {
    Maze *maze;
    Cell corner; /* At the top left. */
    int cells;   /* Along each side. */
} MapImage;

/* 2 * cells + 1 lines of as many characters, for the caller to free. `#` is a wall or a post, `+` a door, `G`
 * a vault's gate, `.` a vault's floor and `O` its hole. */
char *map_image_text(MapImage chart);

/* For the caller to destroy. */
Frame map_image_picture(MapImage chart, bool ghost_paths);
