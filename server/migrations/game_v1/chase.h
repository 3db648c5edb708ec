/* How a hunter finds its way and walks it. */
#pragma once

#include "server/migrations/game_v1/hunter.h"

/* The search window's margin doubles from the one to the other while no path is found. */
#define CHASE_FIRST_MARGIN 2
#define CHASE_WIDEST_MARGIN 16

/* For a hunter that has just woken. */
void v1_chase_begin(Hunter *hunter);

/* One tick's walk toward the prey. */
void v1_chase_step(Game *game, Hunter *hunter, const Player *prey);

/* One tick's walk to the middle of the cell that it was entering. Returns whether it is there. */
bool v1_chase_settle(Game *game, Hunter *hunter);
