#include "client/bot/follow.h"

#include "common/world/ray.h"

#include <stdlib.h>

#define ELBOW_ROOM FIXED_RATIO(6, 10)
#define FOLLOW_DISTANCE FIXED_RATIO(12, 10)

/* The wedge to keep clear. It is narrower than the picture, so that mates still show at its sides. */
#define WEDGE_HALF_WIDTH FIXED_RATIO(3, 10)
#define WEDGE_SPREAD FIXED_RATIO(3, 10)

bool follow_is_in_way(const View *view, const ViewEntity *leader) {
    Position here = view->body.position;
    if (!position_within(leader->position, here, VIEW_DISTANCE) ||
        !ray_is_clear(&view->terrain, leader->position, here)) {
        return false;
    }
    Offset apart = position_offset(leader->position, here);
    Offset gaze = offset_toward(leader->heading);
    Fixed ahead = fixed_mul(apart.x, gaze.x) + fixed_mul(apart.y, gaze.y);
    Fixed aside = abs(fixed_mul(apart.y, gaze.x) - fixed_mul(apart.x, gaze.y));
    return position_within(leader->position, here, ELBOW_ROOM) ||
           (ahead > 0 && aside < WEDGE_HALF_WIDTH + fixed_mul(ahead, WEDGE_SPREAD));
}

Position follow_choose(const View *view, const ViewEntity *leader) {
    /* In sixteenths of a turn from the leader's gaze. */
    static const int bearings[] = {6, 10, 4, 12, 8};
    Offset best = {0};
    Fixed most_room = 0;
    for (size_t i = 0; i < COUNT_OF(bearings) && most_room < FOLLOW_DISTANCE; i++) {
        int bearing = bearings[(view->status.colour + i) % COUNT_OF(bearings)];
        Offset direction = offset_toward((Angle)(leader->heading + bearing * ANGLE_QUARTER / 4));
        Ray ray = ray_start(&view->terrain, leader->position, direction, FOLLOW_DISTANCE + BODY_RADIUS);
        RayHit hit;
        Fixed room = ray_next(&ray, &hit) ? hit.distance - BODY_RADIUS : FOLLOW_DISTANCE;
        if (room > most_room) {
            most_room = room;
            best = offset_scale(direction, room);
        }
    }
    return position_add(leader->position, best);
}
