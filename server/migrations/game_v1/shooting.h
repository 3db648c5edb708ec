/* Judges a shot against what its shooter could see. */
#pragma once

#include "server/migrations/game_v1/player.h"

/* For a player whose weapon fired in this tick. */
void v1_shooting_fire(Game *game, Player *player);
