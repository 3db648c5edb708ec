#include "client/core/second_sight.h"

#include "common/world/ability.h"

#define FADING_TICKS TICKS_FROM_MS(800)

/* Its user has it before the server has heard. */
static float strength_of(const View *view) {
    const Status *status = &view->status;
    bool has_just_used = thing_row(build_calling(&status->build))->calling.effect == ABILITY_SIGHT &&
                         ability_gesture(&view->body, &status->stats) > 0;
    return has_just_used ? 1 - 0.9F * fixed_cells(ability_gesture(&view->body, &status->stats))
                         : MIN((float)status->journey.sight_ticks / FADING_TICKS, 1);
}

void second_sight_show(const View *view, Scene *scene) {
    scene->darkness.second_sight = strength_of(view);
    for (size_t i = 0; scene->darkness.second_sight > 0 && i < scene->thing_count; i++) {
        SceneThing *thing = &scene->things[i];
        bool is_hunter = thing_is(thing->look.kind, CATEGORY_ENEMY) && thing->look.pose != POSE_SPENT;
        thing->is_sensed = (is_hunter || thing_is(thing->look.kind, CATEGORY_GHOST)) &&
                           (!view_sees(view, thing->position, VIEW_DISTANCE) ||
                            (is_hunter && view_light_at(view, thing->position) < LIGHT_LIT));
    }
}
