/* Noise draws hunters. */
#pragma once

#include "server/game/core/state.h"

static inline bool hearing_misses(const Player *player) {
    return player->hero.body.is_shuttered && hero_perk(&player->hero, PERK_SHUTTERED_SILENCE) > 0;
}

/* Hunters of the corridors within `reach` of the place hear it through walls, and those that are not yet on
 * a chase go after its maker. It does nothing unless the mode's hunters hear. */
void hearing_make_noise(Game *game, const Player *maker, Position place, Fixed reach);
