/* A game that has camps: how heroes come into it, and its share of each tick. */
#pragma once

#include "server/game/core/state.h"

/* For a player who has just joined or restarted, with the hero that they came with. One that belongs to this
 * run goes on where it was, as it was. Any other, and one that the party has left behind, gets the party's
 * level, with its lowest health and oil. */
void expedition_admit(Game *game, Player *player);

/* For a living player, after they have moved. */
void expedition_step_player(Game *game, Player *player);

/* After all the players. */
void expedition_step(Game *game);

Journey expedition_journey(const Game *game, const Player *player);
