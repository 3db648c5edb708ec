/* What ends a depth that goes on too long. */
#pragma once

#include "server/game/core/state.h"

void gloam_step(Game *game);
