/* Keeps the corridors around each player stocked with hunters, more and worse as a run goes on. */
#pragma once

#include "server/migrations/game_v1/player.h"

void v1_stalkers_scan(Game *game, Player *player);
