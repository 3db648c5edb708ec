/* Which pixels a solid or a glow can cover, so that the kernel tries no others. */
#pragma once

#include "common/render/plan.h"

/* A solid's axes in view space, each one long, and how far it reaches along them. */
typedef struct Axes {
    Vec x, y, z;
    Vec reach;
} Axes;

/* Of an upright one, wherever it is. */
Bounds outline_of_ovoid(const Viewport *view, const Lens *lens, Vec centre, float width, float height);

/* Sets a solid's bounds, slant and nearest depth from its shape and centre. If it reaches behind the eye,
 * leaves them as the whole frame and returns false. */
bool outline_solid(Solid *solid, const Viewport *view, const Lens *lens, const Axes *axes);

/* Drops the strips at each side whose walls are all nearer than `nearest`. Returns whether anything is left.
 */
bool outline_trim(const Plan *plan, Bounds *bounds, float nearest);
