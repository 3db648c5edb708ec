/* Things in flight. They fly level and straight, until they meet a wall or a target or run out of range. */
#pragma once

#include "server/game/core/state.h"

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
} Projectile;

/* The caller sets all but the last two fields. Does nothing if there are too many already. */
void projectile_launch(Game *game, Projectile projectile);

/* After hunters have moved. */
void projectiles_step(Game *game);
