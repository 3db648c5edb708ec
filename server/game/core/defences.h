/* How much of a blow an enemy's shield, shape or veil lets through. */
#pragma once

#include "server/game/core/state.h"

typedef struct Hunter Hunter;

/* In percent. A blow that covers an area goes round a shield, and catches all of a swarm. */
int defences_of_hunter(const Game *game, const Hunter *hunter, Position from, bool covers_area);

/* In percent. `dealer` may be NULL. */
int defences_of_ghost(const Game *game, const Ghost *ghost, const Player *dealer);
