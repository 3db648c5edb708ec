/* A body whose parts have come loose. They fly apart and settle, or rise and dissolve. */
#pragma once

#include "common/render/outline.h"

#define DISSOLVING_SECONDS 1.3F

typedef struct Breakup {
    Vec origin, right, ahead; /* Of the body, in view space. */
    Vec push;                 /* The way of the blow. */
    float age, decay;
    float bounce;
    bool dissolves;
} Breakup;

/* Moves one part from its place in the whole body to where it is now. */
void breakup_move_part(const Breakup *breakup, const Plan *plan, Vec *centre, Axes *axes);

/* About an axis that is one long. */
void axes_rotate(Axes *axes, Vec axis, float angle);
