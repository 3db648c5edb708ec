/* What the use key does. One thing is on offer at a time, and the player is told which. */
#pragma once

#include "server/game/core/state.h"

/* For a living player. */
void hands_step(Game *game, Player *player);

/* How far the player has got with what is on offer. */
uint8_t hands_percent(const Game *game, const Player *player);
