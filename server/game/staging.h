/* Setting a scene for a test. An order is a line of text, so that a script, a message and a recording all
 * carry the same thing:
 *
 *     peace                  No enemy appears or attacks, but those that are staged. It is saved with the
 * world. health N               0 brings the hero down. depth D                By a vault of that depth,
 * without the rest of the party. at X,Y                 In the middle of that cell, and no longer protected.
 *     hazard CELLS           That far short of a hazard, and facing it. Hazards then hurt even at peace.
 *     give THING             An item or a weapon, at the hero's feet.
 *     spawn KIND CELLS       An enemy or an item, that far straight ahead, or as far as the walls allow.
 *
 * A party that is in camp leaves it for `at`, `spawn` and `health 0`. Any of them makes every hero in the
 * game, and each who comes later, a staged one. */
#pragma once

#include "server/game/core/state.h"

#define STAGING_SIZE 128

/* Says why the order cannot be carried out. `player` is NULL if whoever gives it has no hero. */
bool staging_check(const Game *game, const Player *player, const char *text, Problem *problem);

/* For an order that has passed that check. */
void staging_apply(Game *game, Player *player, const char *text);

/* Makes `game` staged, and peaceful, if `staged` is. */
void staging_spread(const Game *staged, Game *game);
