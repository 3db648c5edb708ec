/* Judges a shot against what its shooter could see. */
#pragma once

#include "server/game/player.h"

/* For a player whose weapon fired in this tick. */
void shooting_fire(Game *game, Player *player);
