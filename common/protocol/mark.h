/* What a player points out. The client says what it is, since only it knows what its player could see. */
#pragma once

#include "common/protocol/status.h"

/* All zero is the place that the hero aims at, which the server works out. */
typedef struct Mark {
    ThingKind target;
    EntityId quarry; /* A hunter for the marker to follow, or 0. */
    Cell cell;
    uint8_t east, south; /* Within the cell, in 256ths. */
} Mark;

Mark mark_at(ThingKind target, EntityId quarry, Position place);
Position mark_place(Mark mark);

void wire_mark(Wire *wire, Mark *mark);
