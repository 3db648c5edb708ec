/* What the compass points at. */
#pragma once

#include "server/game/core/state.h"

void compass_update(Game *game, Player *player);
