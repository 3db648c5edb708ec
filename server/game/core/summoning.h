/* Hunters that are called out of the dark. */
#pragma once

#include "server/game/core/state.h"

RowTest summoning_reaches;

/* Sets a few new hunters on a player, from out of everybody's sight. Returns how many found a place. */
int summoning_call(Game *game, const Player *prey);
