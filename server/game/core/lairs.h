/* Where a hunter of the corridors can appear, and how strong it is. */
#pragma once

#include "server/game/core/state.h"

/* Those this near a player count as that player's crowd. */
#define CROWD_RANGE (14 * FIXED_ONE)

/* See the menace of Rules. */
int lairs_menace(const Game *game, const Player *player);

/* One of the cells at the right distance from a player, each as likely as another. */
bool lairs_choose(Game *game, const Player *player, Cell *lair);

/* Outside any vault, out of everybody's sight, and not close by. */
bool lairs_is_hidden(const Game *game, Cell lair);
