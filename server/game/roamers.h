/* Keeps the corridors around each player stocked with hunters, more and worse as a run goes on. */
#pragma once

#include "server/game/core/player.h"

void roamers_scan(Game *game, Player *player);
