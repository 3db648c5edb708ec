/* Players meeting items. */
#pragma once

#include "server/game/core/item.h"

/* For a living player in the item's room. */
void touching_room_item(Game *game, Player *player, Item *item, bool just_entered);

/* Also forgets those that are used up or long left. */
void touching_step_loose_items(Game *game);

/* Before anybody moves. Most items lie far from everybody, and this spares each tick from looking at them. */
void touching_find_near_items(Game *game);
