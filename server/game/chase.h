/* How a hunter finds its way and walks it. */
#pragma once

#include "server/game/core/hunter.h"

/* While no path is found, the search window's margin doubles from this, so many times. */
#define CHASE_FIRST_MARGIN 2
#define CHASE_WIDENINGS_MAX 3

/* One tick's walk toward the prey. */
void chase_step(Game *game, Hunter *hunter, const Player *prey);

/* One tick's walk to the middle of the cell that it was entering. Returns whether it is there. */
bool chase_settle(Game *game, Hunter *hunter);

/* One tick's flight from the prey. Returns false if it is cornered. */
bool chase_flee(Game *game, Hunter *hunter, const Player *prey);
