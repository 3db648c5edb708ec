/* How any model flinches, dies and decays, whatever it is built from. */
#pragma once

#include "common/render/model_space.h"
#include "common/render/outline.h"

/* A body whose parts have come loose. */
struct Breakup {
    Vec origin, right, ahead; /* Of the body, in view space. */
    Vec push;                 /* The way of the blow. */
    float age, decay;
    float bounce;
    bool dissolves;
};

/* Builds a thing's model, as its wound leaves it. */
void wounds_build(ModelSpace space, const SceneThing *thing);

/* Moves one part from its place in the whole body to where it is now. */
void wounds_move_part(const ModelSpace *space, Vec *centre, Axes *axes);
