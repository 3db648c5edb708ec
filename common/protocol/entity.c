#include "common/protocol/entity.h"

#include <string.h>

static uint32_t to_units(uint64_t coordinate) {
    return (uint32_t)((coordinate + (UINT64_C(1) << (ENTITY_UNIT_SHIFT - 1))) >> ENTITY_UNIT_SHIFT);
}

static uint64_t from_units(uint32_t units, uint64_t near) {
    uint64_t near_units = near >> ENTITY_UNIT_SHIFT;
    return (near_units + (uint64_t)(int32_t)(units - (uint32_t)near_units)) << ENTITY_UNIT_SHIFT;
}

Entity entity_of_thing(EntityId id, ThingKind kind, Pose pose, Position position, Angle heading) {
    return (Entity){.id = id,
                    .x = to_units(position.x),
                    .y = to_units(position.y),
                    .heading = (uint8_t)((heading + 128) >> 8),
                    .details = {.depth = position.depth, .kind = (uint8_t)kind, .pose = (uint8_t)pose}};
}

Entity entity_of_ghost(const Ghost *ghost, GhostState state) {
    return (Entity){.id = ghost_entity_id(ghost),
                    .details = {.since = (uint32_t)state.start,
                                .depth = ghost->anchor.depth,
                                .pose = (uint8_t)state.phase,
                                .health = state.life}};
}

Position entity_position(const Entity *entity, Position near) {
    return (Position){from_units(entity->x, near.x), from_units(entity->y, near.y), entity->details.depth};
}

GhostState entity_ghost_state(const Entity *entity, Tick near) {
    Tick start = near + (int32_t)(entity->details.since - (uint32_t)near);
    return (GhostState){(GhostPhase)entity->details.pose, start, entity->details.health};
}

bool entity_differs(const Entity *a, const Entity *b) {
    return a->x != b->x || a->y != b->y || a->heading != b->heading || a->shots != b->shots ||
           memcmp(&a->details, &b->details, sizeof a->details) != 0;
}

static void wire_details(Wire *wire, EntityDetails *now, const EntityDetails *base, bool is_ghost) {
    WIRE_CHANGE(wire, now->depth, base->depth, DEPTH_MAX);
    WIRE_RANGE(wire, now->pose, 0, is_ghost ? GHOST_PHASE_COUNT - 1 : POSE_COUNT - 1);
    WIRE_RANGE(wire, now->health, 0, ENTITY_FULL_HEALTH);
    if (is_ghost) {
        WIRE_BITS(wire, now->since, 32);
        return;
    }
    WIRE_RANGE(wire, now->kind, 0, THING_KIND_COUNT - 1);
    WIRE_RANGE(wire, now->variant, 0, now->kind == THING_HUNTER ? BREED_COUNT - 1 : PLAYER_COLOUR_COUNT - 1);
    WIRE_FLAG(wire, now->is_mate);
}

void wire_entity(Wire *wire, Entity *now, const Entity *base) {
    if (!entity_is_ghost(now)) {
        now->x = base->x + (uint32_t)wire_signed(wire, (int32_t)(now->x - base->x), 4);
        now->y = base->y + (uint32_t)wire_signed(wire, (int32_t)(now->y - base->y), 4);
        now->heading =
            (uint8_t)(base->heading + wire_signed(wire, (int8_t)(now->heading - base->heading), 2));
        bool fired = wire_flag(wire, now->shots != base->shots);
        now->shots = fired ? (uint8_t)wire_bits(wire, now->shots, 2) : base->shots;
    }
    if (wire_differs(wire, &now->details, &base->details, sizeof now->details)) {
        wire_details(wire, &now->details, &base->details, entity_is_ghost(now));
    }
}
