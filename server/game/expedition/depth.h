/* One depth of an expedition: the landing, what the gate demands, and the vault's barred doors. */
#pragma once

#include "server/game/core/vault.h"

/* Lays out the expedition's depth, and lands everybody who has a hero. */
void depth_begin(Game *game);

/* Beside the party if any of it stands in the maze, and otherwise at the landing. */
void depth_place(Game *game, Player *player);

void depth_step(Game *game);

/* NULL in camp. */
Vault *depth_vault(const Game *game);

int depth_cold_beacons(const Game *game);
