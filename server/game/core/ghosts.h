/* Ghosts meeting players. Only a disturbed ghost has any state, and so takes any memory. */
#pragma once

#include "common/world/ghost_shove.h"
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
    GhostShove shove;
} ActiveGhost;

/* NULL for an undisturbed ghost. */
const ActiveGhost *ghosts_find(const Game *game, const Ghost *ghost);

GhostState ghosts_state(const Game *game, const Ghost *ghost);

/* Where it is in this tick, on its path or batted off it. */
Position ghosts_place(const Game *game, const Ghost *ghost);

/* Lists those that are within `range` of a place in this tick, and returns how many. */
size_t ghosts_around(const Game *game, Position centre, Fixed range, GhostSighting found[GHOSTS_NEAR_MAX]);

/* Bats it off its path. The batter has the credit for what its burst kills. */
void ghosts_shove(Game *game, const Ghost *ghost, const Player *batter, Angle heading, Fixed distance);

/* Sets off those that can see a flame at this place. `owner` may be NULL. */
void ghosts_lure(Game *game, Position place, const Player *owner);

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
