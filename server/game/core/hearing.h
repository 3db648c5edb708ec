/* Noise draws hunters. */
#pragma once

#include "server/game/core/state.h"

/* Hunters of the corridors within `reach` of the place hear it through walls, and those that are not yet on
 * a chase go after its maker. It does nothing unless the mode's hunters hear. */
void hearing_make_noise(Game *game, const Player *maker, Position place, Fixed reach);
