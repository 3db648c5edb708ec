/* What happens in vaults: their filling, doors, guards and items, and the way down. */
#pragma once

#include "server/game/core/state.h"

/* Notices the vault that a player has come to, and sees that its guards are at their posts. */
void rooms_scan(Game *game, Player *player);

void rooms_step(Game *game, Player *player);

/* A vault that has been left alone for long is forgotten, and so is full again for the next to come. */
void rooms_forget_vaults(Game *game);
