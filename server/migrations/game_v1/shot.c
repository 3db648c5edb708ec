#include "server/migrations/game_v1/shot.h"

#include "server/migrations/game_v1/ray.h"

#include <stdlib.h>

Shot v1_shot_aim(const Body *body, const Terrain *terrain) {
    Shot shot = {.origin = body->position,
                 .direction = offset_toward(body->heading),
                 .slope = FIXED_RATIO(body->pitch, PITCH_SCALE),
                 .reach = V1_VIEW_DISTANCE};
    if (shot.slope != 0) {
        Fixed to_floor_or_ceiling = fixed_div(EYE_HEIGHT, abs(shot.slope));
        shot.reach = MIN(shot.reach, to_floor_or_ceiling);
    }
    Ray ray = v1_ray_start(terrain, shot.origin, shot.direction, shot.reach);
    RayHit hit;
    if (v1_ray_next(&ray, &hit)) {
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

bool v1_shot_stop_at_hunter(Shot *shot, Position centre, Fixed radius) {
    return stop_at(shot, centre, radius, false);
}

bool v1_shot_stop_at_ghost(Shot *shot, Position centre, Fixed radius) {
    return stop_at(shot, centre, radius, true);
}

Position v1_shot_end(const Shot *shot) {
    return position_add(shot->origin, offset_scale(shot->direction, shot->reach));
}
