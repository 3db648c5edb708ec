#include "common/protocol/entity.h"

#include <string.h>

static uint32_t to_units(uint64_t coordinate) {
    return (uint32_t)((coordinate + (UINT64_C(1) << (ENTITY_UNIT_SHIFT - 1))) >> ENTITY_UNIT_SHIFT);
}

static uint64_t from_units(uint32_t units, uint64_t near) {
    uint64_t near_units = near >> ENTITY_UNIT_SHIFT;
    return (near_units + (uint64_t)(int32_t)(units - (uint32_t)near_units)) << ENTITY_UNIT_SHIFT;
}

Entity entity_of_thing(EntityId id, Look look, Position position, Angle heading) {
    return (Entity){.id = id,
                    .x = to_units(position.x),
                    .y = to_units(position.y),
                    .depth = position.depth,
                    .heading = (uint8_t)((heading + 128) >> 8),
                    .look = look};
}

Entity entity_of_ghost(const Ghost *ghost, GhostState state, GhostShove shove) {
    return (Entity){.id = ghost_entity_id(ghost),
                    .x = (uint32_t)(uint8_t)shove.from_x | (uint32_t)(uint8_t)shove.from_y << 8 |
                         (uint32_t)(uint8_t)shove.to_x << 16 | (uint32_t)(uint8_t)shove.to_y << 24,
                    .y = (uint32_t)shove.start,
                    .since = (uint32_t)state.start,
                    .depth = ghost->anchor.depth,
                    .look = {.kind = (uint8_t)state.kind, .pose = (uint8_t)state.pose, .health = state.life}};
}

Position entity_position(const Entity *entity, Position near) {
    return (Position){from_units(entity->x, near.x), from_units(entity->y, near.y), entity->depth};
}

GhostState entity_ghost_state(const Entity *entity, Tick near) {
    Tick start = near + (int32_t)(entity->since - (uint32_t)near);
    return (GhostState){entity->look.kind, entity->look.pose, start, entity->look.health};
}

GhostShove entity_ghost_shove(const Entity *entity, Tick near) {
    if (entity->x == 0) {
        return (GhostShove){0};
    }
    return (GhostShove){near + (int32_t)(entity->y - (uint32_t)near), (int8_t)entity->x,
                        (int8_t)(entity->x >> 8), (int8_t)(entity->x >> 16), (int8_t)(entity->x >> 24)};
}

static bool details_differ(const Entity *a, const Entity *b) {
    return a->since != b->since || a->depth != b->depth || memcmp(&a->look, &b->look, sizeof a->look) != 0;
}

bool entity_differs(const Entity *a, const Entity *b) {
    return a->x != b->x || a->y != b->y || a->heading != b->heading || a->shots != b->shots ||
           details_differ(a, b);
}

/* The part that seldom changes. */
static void wire_details(Wire *wire, Entity *now, const Entity *base) {
    if (!wire_flag(wire, details_differ(now, base))) {
        now->since = base->since;
        now->depth = base->depth;
        now->look = base->look;
        return;
    }
    WIRE_CHANGE(wire, now->depth, base->depth, DEPTH_MAX);
#define LOOK(field, form, highest) WIRE_CHANGE(wire, now->look.field, base->look.field, highest);
#include "common/content/look.def"
    if (entity_is_ghost(now)) {
        WIRE_BITS(wire, now->since, 32);
    }
}

void wire_entity(Wire *wire, Entity *now, const Entity *base) {
    if (!entity_is_ghost(now)) {
        now->x = base->x + (uint32_t)wire_signed(wire, (int32_t)(now->x - base->x), 4);
        now->y = base->y + (uint32_t)wire_signed(wire, (int32_t)(now->y - base->y), 4);
        now->heading =
            (uint8_t)(base->heading + wire_signed(wire, (int8_t)(now->heading - base->heading), 2));
        bool fired = wire_flag(wire, now->shots != base->shots);
        now->shots = fired ? (uint8_t)wire_bits(wire, now->shots, 2) : base->shots;
    } else if (wire_flag(wire, now->x != base->x || now->y != base->y)) {
        WIRE_BITS(wire, now->x, 32);
        WIRE_BITS(wire, now->y, 32);
    } else {
        now->x = base->x;
        now->y = base->y;
    }
    wire_details(wire, now, base);
    wire_require(wire, entity_is_ghost(now) == thing_is(now->look.kind, CATEGORY_GHOST));
}
