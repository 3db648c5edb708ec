/* Keeps the corridors around each player stocked with hunters, more and worse as a run goes on. */
#pragma once

#include "server/game/core/player.h"

void roamers_scan(Game *game, Player *player);

/* Whether a player is between waves of pressure. Never in a game that has none. */
bool roamers_are_quiet(const Game *game, const Player *player);
