/* What a shot meets. */
#pragma once

#include "server/migrations/game_v1/body.h"

#define HUNTER_RADIUS FIXED_RATIO(28, 100)

typedef struct Shot {
    Position origin;
    Offset direction;
    Fixed slope;
    Fixed reach; /* Along the floor, to the wall, floor or ceiling that stops it, or to V1_VIEW_DISTANCE. */
} Shot;

Shot v1_shot_aim(const Body *body, const Terrain *terrain);

/* If the shot meets an upright cylinder from floor to ceiling, cuts its reach there and returns true. */
bool v1_shot_stop_at_hunter(Shot *shot, Position centre, Fixed radius);

/* The same for a ball at eye height. */
bool v1_shot_stop_at_ghost(Shot *shot, Position centre, Fixed radius);

Position v1_shot_end(const Shot *shot);
