/* What happens to a player in a vault: items, traps and the way down. */
#pragma once

#include "server/game/player.h"

/* Notices the vault that a player has come to, and sees that its guards are at their posts. */
void rooms_scan(Game *game, Player *player);

void rooms_step(Game *game, Player *player);
