/* Who plays together. */
#pragma once

#include "server/game/core/state.h"

/* Joins or forms the named party, or an open one if the name is empty or that party is full. A returning
 * member always gets back in. */
void party_join(Game *game, Player *player, const char *name);
void party_leave(Game *game, Player *player);

/* The deepest living member other than `player`, or NULL. */
Player *party_survivor(const Player *player);
