/* Where a thrown piece is at any age. It is worked out afresh for each frame, so nothing is kept or stepped.
 */
#pragma once

#include "common/render/plan.h"

/* In view space, in cells and seconds. */
typedef struct Toss {
    Vec from, velocity;
    float radius;
    float bounce; /* The share of its speed that it keeps. */
} Toss;

typedef struct Tossed {
    Vec place;
    float fallen; /* 0 to 1, until it first meets the floor. */
    float travel; /* Grows like its age, but more slowly with each bounce, and stops when it does. */
} Tossed;

/* It bounces on the floor, and off the walls of the cell that it starts in. */
Tossed ballistics_follow(const Plan *plan, Toss toss, float age);
