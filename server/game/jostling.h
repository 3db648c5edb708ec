/* Hunters make way for players. Players never do, since a client could not predict it. */
#pragma once

#include "server/game/core/hunter.h"

/* Between the middles of a player and a hunter, at least. They may brush, or nobody could pass in a corridor.
 */
static inline Fixed jostling_distance(ThingKind kind) {
    return thing_row(kind)->radius + BODY_RADIUS * 3 / 4;
}

/* Moves each hunter out of any living player, where hunters have tactics. It needs the hunters' index, and
 * keeps it up to date. */
void jostling_step(Game *game);
