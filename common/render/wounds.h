/* How any model flinches, dies and decays, whatever it is built from. */
#pragma once

#include "common/render/model_space.h"

/* Builds a thing's model, as its wound leaves it. */
void wounds_build(ModelSpace space, const SceneThing *thing);
