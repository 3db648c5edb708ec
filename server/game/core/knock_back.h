/* A hunter that a blow sends sliding. Walls, other hunters and the edge of its room stop it. */
#pragma once

#include "server/game/core/hunter.h"

/* Cells a tick. */
#define KNOCK_BACK_SPEED BODY_SPEED_LIMIT

/* Its row's steadiness takes a share off the distance. Enough of a blow also ends a wind-up. */
void knock_back_start(Game *game, Hunter *hunter, Position from, Fixed distance);

/* One tick's slide. Returns whether it was sliding, in which case it does nothing else in this tick. */
bool knock_back_step(Game *game, Hunter *hunter);
