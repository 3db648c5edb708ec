/* Flares. One lights the maze where it lies, scorches the hunters and ghosts that come close, and makes the
 * ghosts that see it swell and burst there. It is an item, and so is seen, saved and lit like any other. */
#pragma once

#include "server/game/core/item.h"

/* Throws one from the player's eye. It drops at the first enemy or wall, or where the aim meets the floor. */
void flare_launch(Game *game, Player *owner, Angle heading, int pitch);

/* Sets one burning. `owner` has the credit for what it does, and may be NULL. */
void flare_light(Game *game, const Player *owner, Position place);

/* After hunters have moved. */
void flares_step(Game *game);
