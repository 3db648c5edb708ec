#include "client/core/lying_weapon.h"

#include "common/world/reaching.h"

ThingKind lying_weapon_at_hand(const View *view) {
    const BodyStats *stats = &view->status.stats;
    ThingKind found = THING_NONE;
    int64_t nearest = INT64_MAX;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        ThingKind kind = thing->look.kind;
        int64_t square = position_square(view->body.position, thing->position);
        if (thing_is(kind, CATEGORY_WEAPON) && kind != stats->weapon && kind != stats->stowed.kind &&
            square < nearest && body_reaches_for(&view->body, &view->terrain, thing->position)) {
            nearest = square;
            found = kind;
        }
    }
    return found;
}
