/* What can be seen of a game, in the form that snapshots and recordings take. */
#pragma once

#include "server/game/core/state.h"

typedef void VisibleSink(void *owner, Entity entity, Position position);

typedef enum VisibleList {
    VISIBLE_PLAYERS, /* Those who are alive, fallen or wisps. */
    VISIBLE_HUNTERS,
    VISIBLE_GHOSTS, /* Only disturbed ones, with a place that may be a little stale. */
    VISIBLE_LOOSE,  /* Projectiles, effects, the Gloam, and items that belong to no room. */
    VISIBLE_LIST_COUNT,
} VisibleList;

/* No fewer than visible_list will give. */
size_t visible_most(const Game *game, VisibleList list);
void visible_list(const Game *game, VisibleList list, VisibleSink *sink, void *owner);

/* The items, runes, plates and the hole, in the rooms that have been opened. */
#define VISIBLE_IN_VAULT_MAX (3 * VAULT_MAX_ROOMS + VAULT_MAX_PASSAGES + 1)
void visible_in_vault(const Game *game, const Vault *vault, VisibleSink *sink, void *owner);

/* What only a player's squad sees: its markers, and its party's skylight. */
void visible_signs(const Game *game, const Player *player, VisibleSink *sink, void *owner);

/* In any stage of life. */
Entity visible_player(const Game *game, const Player *player);

/* What the player knows of their own hero. With NULL, it is that of a spectator who has nobody to watch. */
Status visible_status(const Game *game, const Player *player);

/* The threats in a warden's hall, and its ways on. */
void visible_in_hall(const Game *game, VisibleSink *sink, void *owner);
