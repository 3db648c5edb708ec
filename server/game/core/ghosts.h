/* Ghosts meeting players. Only a disturbed ghost has any state, and so takes any memory. */
#pragma once

#include "server/game/core/player.h"

typedef struct ActiveGhost {
    Ghost ghost;
    GhostState state;
    Position whereabouts; /* At most SCAN_TICKS ago. */
    /* As it was before the latest run of hits, which a shooter may still be seeing. */
    GhostState unhit;
    Tick last_hit;
    EntityId last_shooter;
    EntityId provoker;  /* Who has the credit for what its burst kills. */
    int32_t drunk_fuel; /* In ticks. Whoever banishes it gets this. */
} ActiveGhost;

/* NULL for an undisturbed ghost. */
const ActiveGhost *ghosts_find(const Game *game, const Ghost *ghost);

GhostState ghosts_state(const Game *game, const Ghost *ghost);

/* Lets ghosts notice a player, and notes those that may soon touch. */
void ghosts_scan(Game *game, Player *player);

/* Starts its attack, if it is calm and rested, and returns whether it was. `provoker` may be NULL. */
bool ghosts_set_off(Game *game, const Ghost *ghost, const Player *provoker);

/* Hurts a player who is inside one, and drains the torch of one whom it drinks from. */
void ghosts_touch(Game *game, Player *player);

/* The rules go through harm_deal. `shooter` may be NULL. */
void ghosts_hit(Game *game, const Ghost *ghost, Player *shooter, int damage);

/* Forgets those that are whole and calm again. */
void ghosts_step(Game *game);
