/* Anything near a player that a snapshot lists. One shape serves every kind, so one piece of code packs them.
 */
#pragma once

#include "common/protocol/status.h"
#include "common/world/ghost_life.h"
#include "common/world/ghost_shove.h"

/* Coordinates are in 1/128 of a cell, and wrap. */
#define ENTITY_UNIT_SHIFT 25

typedef struct Entity {
    EntityId id;
    uint32_t x, y;  /* A disturbed ghost has its shove here. */
    uint32_t since; /* A disturbed ghost's start tick, in its low bits. */
    Depth depth;
    uint8_t heading; /* An Angle's top bits. */
    uint8_t shots;   /* Counts a player's shots, modulo 4. */
    bool held;       /* Still there, but not brought up to date: the other fields are stale. */
    Look look;
} Entity;

Entity entity_of_thing(EntityId id, Look look, Position position, Angle heading);
Entity entity_of_ghost(const Ghost *ghost, GhostState state, GhostShove shove);

/* `near` must be within 2^24 cells. */
Position entity_position(const Entity *entity, Position near);

static inline bool entity_is_ghost(const Entity *entity) {
    return entity->id > ENTITY_ID_MAX;
}

static inline EntityId ghost_entity_id(const Ghost *ghost) {
    return ENTITY_ID_MAX + 1 + ghost->tag;
}

GhostState entity_ghost_state(const Entity *entity, Tick near);

GhostShove entity_ghost_shove(const Entity *entity, Tick near);

/* Whether anything but the id and `held` differs. */
bool entity_differs(const Entity *a, const Entity *b);

/* Everything but the id and `held`. */
void wire_entity(Wire *wire, Entity *now, const Entity *base);
