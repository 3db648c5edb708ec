/* What is done to the finished picture: the brightness setting, the fade of a drop, and the negative. */
#pragma once

#include "common/render/renderer.h"
#include "common/render/vec.h"

/* Where it covers the picture, a colour becomes colour * keep + max(white - colour * flip, 0) * gain. */
typedef struct Negative {
    bool is_shown, flips;
    /* It starts `clear` from a point that is `centre` right of the middle. The frame runs from -1 to 1 each
     * way. */
    float centre, clear;
    float white;
    Vec keep, gain;
} Negative;

/* How far it takes for a negative to go from covering nothing to covering all. */
#define NEGATIVE_EDGE 0.4F

typedef struct Grade {
    float curve; /* A level v, from 0 to 1, gains curve * v * (1 - v)^2. */
    float fade;
    Negative negative;
} Grade;

float grade_curve(float brightness);

/* With no negative. */
Grade grade_of(const Scene *scene);

/* `proof` is a small picture of the scene, with the rest of its grade. */
Negative negative_of(const Scene *scene, Frame proof);
