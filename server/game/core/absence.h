/* What becomes of a hero, and of its party, while its player is away. Going and coming back gains nothing,
 * and a link that fails for a moment costs nothing. */
#pragma once

#include "server/game/core/party.h"

/* A link has been dead for this long by the time that the server gives it up. */
#define SILENCE_TICKS TICKS_FROM_MS(3000)

/* The hero as it is stored, with all that it is undergoing. */
Hero absence_hero(const Game *game, const Player *player);

/* Takes the player out of the party. One whose link failed is awaited. */
void absence_begin(Game *game, Player *player, bool link_failed);

/* For a player who has just taken their seat: swaps the hero that they came with for the seat's, if that is
 * the truer, and counts the time that they were away against it. */
void absence_end(Game *game, Player *player);

/* For a player who has been placed again: resumes what `condition` says that the hero was undergoing. */
void absence_resume(Game *game, Player *player, const HeroCondition *condition);

/* Whether the member has been awaited for less than this long. */
bool absence_is_within(const Game *game, const Seat *seat, int ticks);

/* Whether all who are present are down, and wait for somebody who is not. */
bool absence_halts(const Game *game, const Party *party);

/* Before the players' step: holds the clocks of parties that wait, and disbands those that are long empty. */
void absence_step(Game *game);

/* A copy of the party as it would be if every link failed now. */
Party *absence_save(const Game *game, const Party *party);

/* Returns false if no game could have saved it. */
bool absence_load(Game *game, const Party *saved);
