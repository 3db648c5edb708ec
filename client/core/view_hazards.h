/* Adds the stratum's hazards to a view. The server never tells of them. */
#pragma once

#include "client/core/view.h"

#define HAZARDS_SHOWN_MAX 128

/* They come last, so that they take no other thing's place. */
void view_add_hazards(View *view);

/* A hazard as it is at the terrain's tick. */
ViewEntity view_hazard(const Terrain *terrain, Cell cell);

/* Lists those round a place that are things to be seen and heard. Of a flood, only the cells under a drip
 * are. Returns how many. */
size_t view_list_hazards(Maze *maze, Position place, Cell cells[HAZARDS_SHOWN_MAX]);

/* How far the viewer has sunk into water, in cells. It shelves from each dry edge. */
float view_wading_depth(const View *view);
