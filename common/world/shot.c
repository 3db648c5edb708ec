#include "common/world/shot.h"

#include "common/world/ray.h"

#include <stdlib.h>

/* A bounce starts this far short of the wall, so that rounding cannot put it inside. */
#define BOUNCE_CLEARANCE (FIXED_ONE / 64)

/* What a projectile leaves behind lies this far short of a wall. */
#define LANDING_CLEARANCE CELLS(0.2)

static Shot stop_at_maze(Shot shot, const Terrain *terrain) {
    if (shot.slope != 0) {
        Fixed to_floor_or_ceiling =
            fixed_div(MAX(EYE_HEIGHT + (shot.slope > 0 ? -shot.rise : shot.rise), 0), abs(shot.slope));
        shot.reach = MIN(shot.reach, to_floor_or_ceiling);
    }
    Ray ray = ray_start(terrain, shot.origin, shot.direction, shot.reach);
    RayHit hit;
    if (ray_next(&ray, &hit)) {
        shot.reach = hit.distance;
        shot.meets_wall = true;
        shot.wall_runs_north = hit.heading == SIDE_EAST || hit.heading == SIDE_WEST;
    }
    return shot;
}

Shot shot_aim(Position origin, Angle heading, int pitch, Fixed range, const Terrain *terrain) {
    return stop_at_maze((Shot){.origin = origin,
                               .direction = offset_toward(heading),
                               .slope = FIXED_RATIO(pitch, PITCH_SCALE),
                               .reach = range},
                        terrain);
}

Shot shot_bounce(const Shot *shot, Fixed range, const Terrain *terrain) {
    Shot arrival = *shot;
    arrival.reach = MAX(shot->reach - BOUNCE_CLEARANCE, 0);
    Offset way = shot->direction;
    return stop_at_maze(
        (Shot){.origin = shot_end(&arrival),
               .direction = shot->wall_runs_north ? (Offset){-way.x, way.y} : (Offset){way.x, -way.y},
               .slope = shot->slope,
               .reach = range,
               .rise = shot_end_height(&arrival) - EYE_HEIGHT},
        terrain);
}

Shot shot_of_flight(const ProjectileRow *row, Position origin, Angle heading, int pitch,
                    const Terrain *terrain) {
    bool lands = row->leaves != THING_NONE;
    Shot flight = shot_aim(origin, heading, lands ? MIN(pitch, 0) : 0, row->range, terrain);
    flight.slope = 0;
    flight.reach = lands && flight.meets_wall ? MAX(flight.reach - LANDING_CLEARANCE, 0) : flight.reach;
    return flight;
}

static bool stop_at(Shot *shot, Position centre, Fixed radius, bool is_ball) {
    if (!position_within(shot->origin, centre, shot->reach + radius)) {
        return false;
    }
    Offset to = position_offset(shot->origin, centre);
    Fixed along = fixed_mul(to.x, shot->direction.x) + fixed_mul(to.y, shot->direction.y);
    Fixed aside = fixed_mul(to.x, shot->direction.y) - fixed_mul(to.y, shot->direction.x);
    Fixed above = is_ball ? shot->rise + fixed_mul(along, shot->slope) : 0;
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
    return EYE_HEIGHT + shot->rise + fixed_mul(shot->slope, shot->reach);
}
