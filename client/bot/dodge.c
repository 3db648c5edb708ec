#include "client/bot/dodge.h"

#include <stdlib.h>

#define HUNTER_SPACE FIXED_RATIO(14, 10)
#define GHOST_SPACE FIXED_RATIO(8, 10)
#define STEP_BACK FIXED_RATIO(12, 10)
#define THREATS_MAX 8

#define CLEARANCE FIXED_RATIO(95, 100)
#define HAZARD_RANGE (2 * FIXED_ONE)

typedef struct Threats {
    size_t count;
    Position places[THREATS_MAX];
} Threats;

static void note_threat(Threats *threats, const View *view, Position place, Fixed space) {
    if (threats->count < THREATS_MAX && view_sees(view, place, space)) {
        threats->places[threats->count++] = place;
    }
}

static Threats find_threats(const View *view, bool minds_hunters) {
    Threats threats = {0};
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *ghost = &view->ghosts[i];
        const GhostRow *row = &thing_row(ghost->state.kind)->ghost;
        /* For half of the swelling, it trusts its aim to cancel the attack. */
        bool is_ripe = ghost->state.pose == POSE_BURSTING ||
                       (ghost->state.pose == POSE_SWELLING &&
                        view->terrain.tick - ghost->state.start >= row->swell_ticks / 2);
        if (ghost_is_solid(ghost->state)) {
            note_threat(&threats, view, ghost->position,
                        is_ripe ? row->burst_radius + FIXED_ONE / 2 : GHOST_SPACE);
        }
    }
    for (size_t i = 0; minds_hunters && i < view->thing_count; i++) {
        if (look_can_be_shot(view->things[i].look)) {
            note_threat(&threats, view, view->things[i].position, HUNTER_SPACE);
        }
    }
    return threats;
}

/* How far from the nearest threat a step that way would end. */
static int64_t safety(const View *view, const Threats *threats, Offset direction) {
    Ray ray = ray_start(&view->terrain, view->body.position, direction, STEP_BACK + BODY_RADIUS);
    RayHit hit;
    Fixed room = ray_next(&ray, &hit) ? MAX(hit.distance - BODY_RADIUS, 0) : STEP_BACK;
    Position end = position_add(view->body.position, offset_scale(direction, room));
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < threats->count; i++) {
        int64_t square = position_square(end, threats->places[i]);
        nearest = MIN(nearest, square);
    }
    return nearest;
}

bool dodge_evade(const View *view, bool minds_hunters, Offset *walk) {
    Threats threats = find_threats(view, minds_hunters);
    int64_t best = -1;
    for (int eighth = 0; threats.count > 0 && eighth < 8; eighth++) {
        Offset direction = offset_toward((Angle)(eighth * ANGLE_QUARTER / 2));
        int64_t score = safety(view, &threats, direction);
        if (score > best) {
            best = score;
            *walk = direction;
        }
    }
    return threats.count > 0;
}

Offset dodge_hazards(const View *view, uint32_t traits, Offset walk) {
    const ViewEntity *hazard = NULL;
    int64_t nearest = fixed_square(HAZARD_RANGE);
    for (size_t i = 0; i < view->thing_count; i++) {
        const ViewEntity *thing = &view->things[i];
        if (thing_has(thing->look.kind, traits) && thing->look.pose != POSE_SPENT &&
            position_square(view->body.position, thing->position) < nearest &&
            ray_is_clear(&view->terrain, view->body.position, thing->position)) {
            nearest = position_square(view->body.position, thing->position);
            hazard = thing;
        }
    }
    if (!hazard || (walk.x == 0 && walk.y == 0)) {
        return walk;
    }
    /* Outside the clearance it follows the tangent; inside, it also draws away. */
    int64_t spare = nearest - fixed_square(CLEARANCE);
    int32_t clearance = spare > 0 ? fixed_atan2(CLEARANCE, fixed_root(spare)) : ANGLE_QUARTER * 4 / 3;
    Angle toward = offset_angle(position_offset(view->body.position, hazard->position));
    int32_t aside = angle_turn(toward, offset_angle(walk));
    return abs(aside) >= clearance ? walk
                                   : offset_toward((Angle)(toward + (aside < 0 ? -clearance : clearance)));
}
