/* The course of a run: joining, falling, dying, restarting, descending, and the rounds that runs share. */
#pragma once

#include "server/game/core/state.h"

void run_join(Game *game, uint16_t slot, const Arrival *arrival);

/* For a player who is about to leave by choice: blows that are on their way land, and a mortal wound brings
 * them down. */
void run_settle(Game *game, Player *player);

/* The party waits for a player whose link failed. */
void run_leave(Game *game, Player *player, bool link_failed);

/* Takes the last of a living player's health. */
void run_fall(Game *game, Player *player);

/* One tick of a player who is not alive. */
void run_step_downed(Game *game, Player *player);

/* Does nothing unless the player is dead. */
void run_restart(Game *game, Player *player);

/* Takes the player through the hole that they stand on, with those of their party who are at that depth. */
void run_descend(Game *game, Player *player);

/* The first takes the maze that follows from this round's. */
void run_new_round(Game *game);
void run_new_round_in(Game *game, MazeDesc maze);
