/* A ward is an item that stops what enemies and ghosts would do to the players in its ring. */
#pragma once

#include "server/game/core/item.h"

/* Whether one covers the player. One that broke in this tick still does, so that it stops all of the burst
 * that broke it. */
bool ward_covers(const Game *game, const Player *player);

/* Returns whether a ward took the harm in the player's place. */
bool ward_stops(Game *game, const Player *player, int damage, ThingKind cause);

/* Takes away those that are broken, or whose time is up. */
void wards_step(Game *game);
