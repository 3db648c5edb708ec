/* The viewer's own light, and the light that is everywhere. */
#pragma once

#include "common/render/plan.h"

Lighting lighting_of(const Scene *scene, float seconds);

/* How high the held flame stands at this moment, as a share of its height when it does not sputter. */
float lighting_sputter(const SceneDarkness *darkness, bool no_flashes, float seconds);
