/* The course of a run: joining, falling, dying, restarting, descending, and the rounds that runs share. */
#pragma once

#include "server/migrations/game_v1/player.h"

void v1_run_join(Game *game, uint16_t slot, const Arrival *arrival);
void v1_run_leave(Game *game, Player *player);

/* Takes the last of a living player's health. */
void v1_run_fall(Game *game, Player *player);

/* One tick of a player who is not alive. */
void v1_run_step_downed(Game *game, Player *player);

/* Does nothing unless the player is dead. */
void v1_run_restart(Game *game, Player *player);

/* Takes the player's party through the hole that they stand on. */
void v1_run_descend(Game *game, Player *player);

void v1_run_new_round(Game *game);
