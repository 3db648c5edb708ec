/* What a stratum's hazards do to heroes and hunters. How they move a hero is part of body_step. */
#pragma once

#include "server/game/core/state.h"

void hazards_step(Game *game);
