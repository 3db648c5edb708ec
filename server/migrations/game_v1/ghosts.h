/* Ghosts meeting players. Only a disturbed ghost has any state, and so takes any memory. */
#pragma once

#include "server/migrations/game_v1/player.h"

typedef struct Haunt {
    Ghost ghost;
    GhostState state;
    Position whereabouts; /* At most SCAN_TICKS ago. */
    /* As it was before the latest run of hits, which a shooter may still be seeing. */
    GhostState unhit;
    Tick last_hit;
    EntityId last_shooter;
} Haunt;

/* NULL for an undisturbed ghost. */
const Haunt *v1_ghosts_find(const Game *game, const Ghost *ghost);

GhostState v1_ghosts_state(const Game *game, const Ghost *ghost);

/* Lets ghosts notice a player, and notes those that may soon touch. */
void v1_ghosts_scan(Game *game, Player *player);

/* Hurts a player who is inside one. */
void v1_ghosts_touch(Game *game, Player *player);

void v1_ghosts_hit(Game *game, const Ghost *ghost, Player *shooter, int damage);

/* Forgets those that are whole and calm again. */
void v1_ghosts_step(Game *game);
