/* The perks that work by themselves in each tick, round a living hero. */
#pragma once

#include "server/game/core/state.h"

void perk_auras_step(Game *game, Player *player);
