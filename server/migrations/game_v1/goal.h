/* What the compass points at. */
#pragma once

#include "server/migrations/game_v1/player.h"

void v1_goal_update(Game *game, Player *player);
