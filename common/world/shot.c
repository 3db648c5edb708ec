#include "common/world/shot.h"

#include "common/world/ray.h"

#include <stdlib.h>

Shot shot_aim(Position origin, Angle heading, int pitch, Fixed range, const Terrain *terrain) {
    Shot shot = {.origin = origin,
                 .direction = offset_toward(heading),
                 .slope = FIXED_RATIO(pitch, PITCH_SCALE),
                 .reach = range};
    if (shot.slope != 0) {
        Fixed to_floor_or_ceiling = fixed_div(EYE_HEIGHT, abs(shot.slope));
        shot.reach = MIN(shot.reach, to_floor_or_ceiling);
    }
    Ray ray = ray_start(terrain, shot.origin, shot.direction, shot.reach);
    RayHit hit;
    if (ray_next(&ray, &hit)) {
        shot.reach = hit.distance;
    }
    return shot;
}

static bool stop_at(Shot *shot, Position centre, Fixed radius, bool is_ball) {
    if (!position_within(shot->origin, centre, shot->reach + radius)) {
        return false;
    }
    Offset to = position_offset(shot->origin, centre);
    Fixed along = fixed_mul(to.x, shot->direction.x) + fixed_mul(to.y, shot->direction.y);
    Fixed aside = fixed_mul(to.x, shot->direction.y) - fixed_mul(to.y, shot->direction.x);
    Fixed above = is_ball ? fixed_mul(along, shot->slope) : 0;
    int64_t spare = fixed_square(radius) - fixed_square(aside) - fixed_square(above);
    if (spare < 0) {
        return false;
    }
    Fixed half_chord = fixed_root(spare);
    Fixed entry = MAX(along - half_chord, 0);
    if (along + half_chord < 0 || entry >= shot->reach) {
        return false;
    }
    shot->reach = entry;
    return true;
}

bool shot_stop_at_hunter(Shot *shot, Position centre, Fixed radius) {
    return stop_at(shot, centre, radius, false);
}

bool shot_stop_at_ghost(Shot *shot, Position centre, Fixed radius) {
    return stop_at(shot, centre, radius, true);
}

Position shot_end(const Shot *shot) {
    return position_add(shot->origin, offset_scale(shot->direction, shot->reach));
}

Fixed shot_end_height(const Shot *shot) {
    return EYE_HEIGHT + fixed_mul(shot->slope, shot->reach);
}
