/* A hunter that a blow sends sliding. Walls, other hunters and the edge of its room stop it. */
#pragma once

#include "server/game/core/hunter.h"

/* Cells a tick. */
#define KNOCK_BACK_SPEED BODY_SPEED_LIMIT

/* Its row's steadiness takes a share off the distance. Enough of a blow also ends a wind-up. */
void knock_back_start(Game *game, Hunter *hunter, Position from, Fixed distance);

/* One tick's slide. Returns whether it was sliding, in which case it does nothing else in this tick. */
bool knock_back_step(Game *game, Hunter *hunter);

/* Both return false, and leave it where it is, if the cell is held or not its to enter. The first minds no
 * walls, and the second takes a step of at most KNOCK_BACK_SPEED along them. */
bool hunter_take_place(Game *game, Hunter *hunter, Position place);
bool hunter_slide(Game *game, Hunter *hunter, Offset step);
