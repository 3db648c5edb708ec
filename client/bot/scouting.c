#include "client/bot/scouting.h"

#include "client/core/pointing.h"

#define RANGE (8 * FIXED_ONE)

/* 0 if it is not worth a mark. */
static int worth(const ViewEntity *thing) {
    ThingKind kind = thing->look.kind;
    if (thing->look.pose == POSE_SPENT || thing->look.pose == POSE_ASLEEP) {
        return 0;
    }
    return thing_is(kind, CATEGORY_ENEMY) ? 3 : thing_has(kind, RAISES_DEAD) ? 2 : thing_has(kind, FUELS);
}

Mark scouting_find(const View *view) {
    const ViewEntity *best = NULL;
    const ViewEntity *marker = NULL;
    Position here = view->body.position;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing_has(thing->look.kind, POINTS_OUT) && thing->look.colour == view->status.colour) {
            marker = thing;
        } else if (worth(thing) > 0 && position_within(here, thing->position, RANGE) &&
                   (!best || worth(thing) > worth(best) ||
                    (worth(thing) == worth(best) &&
                     position_square(here, thing->position) < position_square(here, best->position)))) {
            best = thing;
        }
    }
    bool is_news = best && !(marker && position_within(marker->position, best->position, FIXED_ONE));
    return is_news ? pointing_at(best) : (Mark){0};
}
