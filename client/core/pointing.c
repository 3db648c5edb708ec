#include "client/core/pointing.h"

#include <stdlib.h>

/* A thing is meant if the aim passes this near to its middle, give or take the angle. */
#define NEAR_MISS CELLS(0.35)
#define SPREAD_PER_CELL CELLS(0.04)

/* Nearer than this, a thing is seen in any dark. */
#define ARMS_LENGTH CELLS(1.5)

typedef struct Pointing {
    const View *view;
    Mark best;
    Fixed least_miss;
} Pointing;

Mark pointing_at(const ViewEntity *thing) {
    if (look_is_disguised(thing->look)) {
        return mark_at(THING_CHEST, 0, thing->position);
    }
    return mark_at(thing->look.kind, thing_is(thing->look.kind, CATEGORY_ENEMY) ? thing->id : 0,
                   thing->position);
}

static bool is_worth_a_mark(const View *view, const ViewEntity *thing) {
    ThingKind kind = thing->look.kind;
    bool is_fire = thing_has(kind, IS_FIRE);
    bool is_seen = view->light_count == 0 || thing->light > 0 || thing_row(kind)->light > 0 ||
                   position_within(view->body.position, thing->position, ARMS_LENGTH);
    bool is_of_note = thing_is(kind, CATEGORY_ENEMY) || thing_can_lie(kind) ||
                      (thing_is(kind, CATEGORY_FIXTURE) && !thing_has(kind, POINTS_OUT | FORETELLS));
    return is_seen && is_of_note &&
           (thing->look.pose != POSE_SPENT || is_fire || thing_has(kind, WORKS_DOORS));
}

static void consider(Pointing *pointing, Mark mark, Position place, bool is_foe) {
    const View *view = pointing->view;
    int32_t turn = abs(view_turn_to(view, place));
    if (turn >= ANGLE_QUARTER / 2 || !view_sees(view, place, VIEW_DISTANCE)) {
        return;
    }
    Fixed distance = offset_length(position_offset(view->body.position, place));
    Fixed aside = fixed_mul(abs(offset_toward((Angle)turn).y), distance);
    /* An enemy comes before what lies at its feet, and a near thing before a far one. */
    Fixed miss = aside + distance / 16 - (is_foe ? NEAR_MISS : 0);
    if (aside <= NEAR_MISS + fixed_mul(SPREAD_PER_CELL, distance) && miss < pointing->least_miss) {
        pointing->best = mark;
        pointing->least_miss = miss;
    }
}

static Mark door_ahead(const View *view) {
    Offset way = offset_toward(view->body.heading);
    Ray ray = ray_start(&view->terrain, view->body.position, way, VIEW_DISTANCE);
    RayHit hit;
    if (!ray_next(&ray, &hit) || hit.surface != SURFACE_DOOR) {
        return (Mark){0};
    }
    return mark_at(THING_DOOR, 0,
                   position_add(view->body.position, offset_scale(way, MAX(hit.distance - BODY_RADIUS, 0))));
}

Mark pointing_at_aim(const View *view) {
    Pointing pointing = {view, door_ahead(view), INT32_MAX};
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (is_worth_a_mark(view, thing)) {
            consider(&pointing, pointing_at(thing), thing->position,
                     thing_is(thing->look.kind, CATEGORY_ENEMY));
        }
    }
    for (const ViewGhost *seen = view->ghosts; seen < view->ghosts + view->ghost_count; seen++) {
        if (seen->radius > 0) {
            consider(&pointing, mark_at(seen->state.kind, 0, seen->position), seen->position, false);
        }
    }
    return pointing.best;
}
