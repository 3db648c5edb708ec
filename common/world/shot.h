/* What a shot meets. The server judges with this, and clients use it to show a hit at once. */
#pragma once

#include "common/world/body.h"

typedef struct Shot {
    Position origin;
    Offset direction;
    Fixed slope;
    Fixed reach;     /* Along the floor, to the wall, floor or ceiling that stops it, or to its range. */
    Fixed rise;      /* Of its origin, above the eye. */
    bool meets_wall; /* Unless a target stops it first. */
    bool wall_runs_north;
} Shot;

/* From the eye, for at most `range`. */
Shot shot_aim(Position origin, Angle heading, int pitch, Fixed range, const Terrain *terrain);

static inline Shot shot_of_body(const Body *body, Fixed range, const Terrain *terrain) {
    return shot_aim(body->position, body->heading, body->pitch, range, terrain);
}

/* What goes on from the wall that a shot met, for at most `range`. */
Shot shot_bounce(const Shot *shot, Fixed range, const Terrain *terrain);

/* The whole way of a projectile, which flies level. */
Shot shot_of_flight(const ProjectileRow *row, Position origin, Angle heading, int pitch,
                    const Terrain *terrain);

/* If the shot meets an upright cylinder from floor to ceiling, cuts its reach there and returns true. */
bool shot_stop_at_hunter(Shot *shot, Position centre, Fixed radius);

/* The same for a ball at eye height. */
bool shot_stop_at_ghost(Shot *shot, Position centre, Fixed radius);

Position shot_end(const Shot *shot);
Fixed shot_end_height(const Shot *shot);
