#include "client/kit/sightings.h"

#include "common/world/ray.h"

Sighting sighting_at(const View *view, size_t index) {
    if (index < view->thing_count) {
        const ViewEntity *thing = &view->things[index];
        return (Sighting){thing->id, thing->look, thing->position, thing->look.pose == POSE_SPENT};
    }
    const ViewGhost *ghost = &view->ghosts[index - view->thing_count];
    Look look = {.kind = (uint8_t)ghost->state.kind, .pose = (uint8_t)ghost->state.pose};
    return (Sighting){ghost_entity_id(&ghost->ghost), look, ghost->position,
                      ghost->state.pose == POSE_BANISHED || ghost->state.pose == POSE_REGENERATING};
}

bool sighting_is_in_sight(const View *view, const Sighting *sighting) {
    return position_within(view->body.position, sighting->position, VIEW_DISTANCE) &&
           ray_is_clear(&view->terrain, view->body.position, sighting->position);
}

bool sighting_find(const View *view, EntityId id, Sighting *found) {
    for (size_t i = 0; i < sighting_count(view); i++) {
        *found = sighting_at(view, i);
        if (found->id == id) {
            return !found->is_spent;
        }
    }
    return false;
}

static bool matches(const Sighting *sighting, SightingFilter filter) {
    bool is_unharmed = thing_is(sighting->look.kind, CATEGORY_ENEMY)
                           ? !look_can_be_shot(sighting->look)
                           : thing_row(sighting->look.kind)->ghost.walkers > 0;
    return !sighting->is_spent && !(filter.can_be_shot && is_unharmed) &&
           (!filter.id || filter.id == sighting->id) &&
           (!filter.kind || filter.kind == sighting->look.kind) &&
           (!filter.category || thing_is(sighting->look.kind, filter.category));
}

bool sighting_nearest(const View *view, SightingFilter filter, Sighting *found) {
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < sighting_count(view); i++) {
        Sighting sighting = sighting_at(view, i);
        int64_t square = position_square(view->body.position, sighting.position);
        if (square < nearest && matches(&sighting, filter) &&
            (filter.may_be_hidden || sighting_is_in_sight(view, &sighting))) {
            nearest = square;
            *found = sighting;
        }
    }
    return nearest != INT64_MAX;
}
