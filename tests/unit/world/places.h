/* Finds places of a given shape in a real maze. */
#pragma once

#include "common/world/terrain.h"

/* Half of the walls stand. The caller destroys its maze. */
Terrain usual_terrain(void);

/* A cell outside any vault with walls on the sides in `walls` and none on those in `gaps`: sets of 1 << Side.
 */
Cell find_cell(Maze *maze, unsigned walls, unsigned gaps);

/* A cell whose north wall has a free end at its north-west corner. */
Cell find_wall_end(Maze *maze);
