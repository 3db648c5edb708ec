/* When a hero could take up a lying weapon. The server offers it by this, and a client shows its card. */
#pragma once

#include "common/world/body.h"
#include "common/world/ray.h"

#include <stdlib.h>

#define REACHING_RANGE CELLS(1.4)

/* Nearer than this it is out of sight underfoot, as is one that has just been put down. */
#define REACHING_NEAREST CELLS(0.2)

static inline bool body_reaches_for(const Body *body, const Terrain *terrain, Position place) {
    return position_within(body->position, place, REACHING_RANGE) &&
           !position_within(body->position, place, REACHING_NEAREST) &&
           abs(angle_turn(body->heading, offset_angle(position_offset(body->position, place)))) <=
               ANGLE_QUARTER / 2 &&
           ray_is_clear(terrain, body->position, place);
}
