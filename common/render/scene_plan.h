/* Puts a scene's lights, models and effects into a plan whose walls have been measured. */
#pragma once

#include "common/render/plan.h"

void plan_scene(Plan *plan, const Scene *scene);
