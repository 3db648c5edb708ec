/* Things in flight. They fly level and straight, until they meet a wall or a target or run out of range. */
#pragma once

#include "server/game/core/shooting.h"

#define PROJECTILES_MAX 4096

typedef struct Projectile {
    ThingKind kind;
    Position position;
    Angle heading;
    int damage;
    EntityId shooter; /* A player, whose projectile strikes enemies and ghosts. With 0, it strikes players. */
    ThingKind launcher; /* For the latter: what hurt them. */
    EntityId id;
    Fixed flown;

    /* The rest may be left 0. */
    Fixed range;    /* In place of its row's. */
    ThingKind with; /* The weapon that it came from. */
    Fixed knock_back;
    int view_lag; /* It meets hunters where its shooter sees them, which is so many ticks back. */
    uint8_t colour;
    Piercing piercing;
} Projectile;

/* It sets `id` itself. Does nothing if there are too many already. */
void projectile_launch(Game *game, Projectile projectile);

/* A player's, which does that harm to each of its victims. */
void projectile_shoot(Game *game, ThingKind kind, Muzzle muzzle, Harm harm, int view_lag);

/* For a player who is leaving: lets every enemy's projectile that would reach them where they stand do so. */
void projectiles_settle(Game *game, Player *player);

/* After hunters have moved. */
void projectiles_step(Game *game);
