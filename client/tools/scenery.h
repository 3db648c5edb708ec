/* What follows from the seed alone, and so can be shown without a server. */
#pragma once

#include "common/render/scene.h"
#include "common/world/depth_plan.h"

/* Densities run from 0 to 1. */
Maze *scenery_maze(Mode mode, uint64_t seed, double density_x, double density_y, uint32_t cached_sectors);

/* Adds the undisturbed ghosts and the hazards near the camera, and the hole of the nearest vault. */
void scenery_add(Scene *scene, Mode mode);

/* Adds what a depth's plan places, as a party first finds it, and lights its gate. */
void scenery_add_plan(Scene *scene, const DepthPlan *plan);
