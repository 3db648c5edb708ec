/* What the compass points at. */
#pragma once

#include "server/game/player.h"

void goal_update(Game *game, Player *player);
