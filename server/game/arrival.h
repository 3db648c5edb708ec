/* Where a hero is put when it comes into a game that has no camps. */
#pragma once

#include "server/game/core/state.h"

/* Gives the player a new hero, beside the party if any of it lives. A newcomer to the party is not taken far
 * down unless they asked for it by name. */
void arrival_begin(Game *game, Player *player, bool is_newcomer);

/* For a hero whose run goes on. */
void arrival_resume(Game *game, Player *player);

/* Puts a hero in this round's maze, at its own depth. */
void arrival_carry_into_round(Game *game, Player *player);

/* Whom the player could ask to be taken to: the earliest living member at another depth. NULL if there is
 * none, or if the party keeps together anyway. */
const Player *arrival_guide(const Game *game, const Player *player);

/* How long until they may ask that again. */
Tick arrival_follow_pause(const Player *player);

/* Returns false, and does nothing, if they have no guide or must wait. */
bool arrival_follow(Game *game, Player *player);
