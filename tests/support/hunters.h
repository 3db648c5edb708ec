/* A stalker with numbers that suit a test. */
#pragma once

#include "server/game/core/hunter.h"
#include "server/game/core/player.h"

/* NULL if another hunter holds the cell. */
static inline Hunter *put_stalker(Game *game, Cell cell, int health, int damage, Fixed speed) {
    Hunter *hunter = hunter_spawn(game, THING_STALKER, cell, 0);
    if (hunter) {
        hunter->health = hunter->full_health = (int16_t)health;
        hunter->damage = (int16_t)damage;
        hunter->speed = speed;
    }
    return hunter;
}
