#include "common/protocol/mark.h"

/* A coordinate has 32 bits of fraction, of which a mark keeps the highest eight. */
#define FRACTION_SHIFT 24

Mark mark_at(ThingKind target, EntityId quarry, Position place) {
    return (Mark){target, quarry, position_cell(place), (uint8_t)(place.x >> FRACTION_SHIFT),
                  (uint8_t)(place.y >> FRACTION_SHIFT)};
}

Position mark_place(Mark mark) {
    return (Position){((uint64_t)mark.cell.x << 8 | mark.east) << FRACTION_SHIFT,
                      ((uint64_t)mark.cell.y << 8 | mark.south) << FRACTION_SHIFT, mark.cell.depth};
}

void wire_mark(Wire *wire, Mark *mark) {
    WIRE_NUMBER(wire, mark->target, THING_KIND_COUNT - 1);
    if (mark->target != THING_NONE) {
        WIRE_NUMBER(wire, mark->quarry, ENTITY_ID_MAX);
        wire_cell(wire, &mark->cell, (Cell){0});
        WIRE_RANGE(wire, mark->east, 0, UINT8_MAX);
        WIRE_RANGE(wire, mark->south, 0, UINT8_MAX);
    }
}
