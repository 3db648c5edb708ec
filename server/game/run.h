/* The course of a run: joining, falling, dying, restarting, descending, and the rounds that runs share. */
#pragma once

#include "server/game/core/state.h"

void run_join(Game *game, uint16_t slot, const Arrival *arrival);
void run_leave(Game *game, Player *player);

/* Takes the last of a living player's health. */
void run_fall(Game *game, Player *player);

/* One tick of a player who is not alive. */
void run_step_downed(Game *game, Player *player);

/* Does nothing unless the player is dead. */
void run_restart(Game *game, Player *player);

/* Takes the player's party through the hole that they stand on. */
void run_descend(Game *game, Player *player);

/* The first takes the maze that follows from this round's. */
void run_new_round(Game *game);
void run_new_round_in(Game *game, MazeDesc maze);
