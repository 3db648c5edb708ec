/* What follows from the seed alone, and so can be shown without a server. */
#pragma once

#include "common/render/scene.h"

/* Densities run from 0 to 1. */
Maze *scenery_maze(uint64_t seed, double density_x, double density_y, uint32_t cached_sectors);

/* Adds the undisturbed ghosts near the camera, and the hole of the nearest vault. */
void scenery_add(Scene *scene);
