#include "common/world/ghost_file.h"

/* Each walks where the one before it was this long ago. That is more than the spacing at a ghost's usual
 * pace, so the file keeps its length, and bunches only where its path turns back. */
#define LAG_TICKS TICKS_FROM_MS(2500)

static Position step_toward(Position from, Position to) {
    Offset way = position_offset(from, to);
    Fixed length = offset_length(way);
    return length > GHOST_FILE_SPACING
               ? position_add(from, offset_scale(way, fixed_div(GHOST_FILE_SPACING, length)))
               : to;
}

size_t ghost_file(const Ghost *ghost, ThingKind kind, Tick tick, Position places[GHOST_FILE_MAX]) {
    int count = CLAMP(thing_row(kind)->ghost.walkers, 1, GHOST_FILE_MAX);
    int middle = count / 2;
    places[middle] = ghost_position(ghost, tick);
    for (int i = middle - 1; i >= 0; i--) {
        places[i] = step_toward(places[i + 1], ghost_position(ghost, tick + (middle - i) * LAG_TICKS));
    }
    for (int i = middle + 1; i < count; i++) {
        places[i] = step_toward(places[i - 1], ghost_position(ghost, tick + (middle - i) * LAG_TICKS));
    }
    return (size_t)count;
}

Position ghost_file_nearest(const Ghost *ghost, ThingKind kind, Tick tick, Position place) {
    Position places[GHOST_FILE_MAX];
    size_t count = ghost_file(ghost, kind, tick, places);
    Position nearest = places[0];
    for (size_t i = 1; i < count; i++) {
        nearest = position_square(place, places[i]) < position_square(place, nearest) ? places[i] : nearest;
    }
    return nearest;
}
