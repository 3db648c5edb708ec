/* The safe room before each depth, where a party gathers, mends and decides to go on. */
#pragma once

#include "server/game/core/state.h"

/* Starts a run, in the camp before that depth. It places nobody. */
void camp_pitch(Game *game, Depth depth);

/* Makes the treasure that a player carries the party's. */
void camp_bank_treasure(Game *game, Player *player);

/* For a player who steps into the hole: to the next camp, with the treasure that they carry. */
void camp_enter(Game *game, Player *player);

/* Makes sure of the plan of the camp below, for somebody who is in it. */
void camp_plan_next(Game *game);

/* Mends a hero, living or not, and stands it by the fire of the party's camp, or of the next. */
void camp_place(Game *game, Player *player);

/* Counts who is ready or has come down, and moves the party on. */
void camp_step(Game *game);
