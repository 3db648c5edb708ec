/* What happens to a player in a vault: items, traps and the way down. */
#pragma once

#include "server/migrations/game_v1/player.h"

/* Notices the vault that a player has come to, and sees that its guards are at their posts. */
void v1_rooms_scan(Game *game, Player *player);

void v1_rooms_step(Game *game, Player *player);
