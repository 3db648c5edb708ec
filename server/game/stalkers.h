/* Keeps the corridors around each player stocked with hunters, more and worse as a run goes on. */
#pragma once

#include "server/game/player.h"

void stalkers_scan(Game *game, Player *player);
