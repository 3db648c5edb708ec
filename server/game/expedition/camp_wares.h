/* What a camp sells for treasure, besides the oil in its cask. */
#pragma once

#include "server/game/core/state.h"

/* Adds whatever would be of use to the hero. The first camp sells nothing. */
void camp_wares_offer(const Game *game, const Hero *hero, Offer *offer);
