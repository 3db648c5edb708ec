/* Turns a scene's marks into the decals that the kernel lays on walls, floors and ceilings. */
#pragma once

#include "common/render/plan.h"

/* The plan's walls must have been measured. */
void marks_plan(Plan *plan, const Scene *scene);
