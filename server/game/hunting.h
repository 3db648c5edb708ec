/* What hunters do in each tick: look for prey, chase it, wind up and strike. */
#pragma once

#include "server/game/core/state.h"

/* With no player this near, a hunter is taken out of the world. */
#define HUNTER_KEEP_RANGE (24 * FIXED_ONE)

#define CORPSE_TICKS TICKS_FROM_MS(4000)

void hunting_step(Game *game);
