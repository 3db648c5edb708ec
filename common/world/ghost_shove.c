#include "common/world/ghost_shove.h"

GhostShove ghost_shove_add(GhostShove earlier, Tick tick, Angle heading, Fixed distance) {
    Offset from = ghost_shove_offset(earlier, tick);
    Offset flight = offset_scale(offset_toward(heading), distance);
    Offset to = {from.x + flight.x, from.y + flight.y};
    if (offset_square(to) > fixed_square(GHOST_SHOVE_MAX)) {
        to = offset_scale(to, fixed_div(GHOST_SHOVE_MAX, offset_length(to)));
    }
    return (GhostShove){tick, (int8_t)(from.x / GHOST_SHOVE_STEP), (int8_t)(from.y / GHOST_SHOVE_STEP),
                        (int8_t)(to.x / GHOST_SHOVE_STEP), (int8_t)(to.y / GHOST_SHOVE_STEP)};
}

Offset ghost_shove_offset(GhostShove shove, Tick tick) {
    if (ghost_shove_is_over(shove, tick)) {
        return (Offset){0};
    }
    Tick age = MAX(tick - shove.start, 0);
    Offset to = {shove.to_x * GHOST_SHOVE_STEP, shove.to_y * GHOST_SHOVE_STEP};
    if (age >= GHOST_FLIGHT_TICKS) {
        return offset_scale(
            to, FIXED_RATIO(MIN(GHOST_SHOVE_TICKS - age, GHOST_RETURN_TICKS), GHOST_RETURN_TICKS));
    }
    /* It slows evenly to a stop. */
    Fixed left = FIXED_RATIO(GHOST_FLIGHT_TICKS - age, GHOST_FLIGHT_TICKS);
    Offset behind =
        offset_scale((Offset){shove.from_x * GHOST_SHOVE_STEP - to.x, shove.from_y * GHOST_SHOVE_STEP - to.y},
                     fixed_mul(left, left));
    return (Offset){to.x + behind.x, to.y + behind.y};
}
