#include "client/bot/perception.h"

#include "client/bot/seen_map.h"

#define BELL_EARSHOT (56 * FIXED_ONE)

/* A chest in the light can be seen to breathe from this near. */
#define TELLING_RANGE CELLS(3)

static bool is_attacking_from_afar(const ViewEntity *thing) {
    return (thing->look.pose == POSE_WINDING_UP || thing->look.pose == POSE_STRIKING) &&
           thing_row(thing->look.kind)->enemy.attack_range > EARSHOT;
}

Fixed perception_earshot(const ViewEntity *thing) {
    return is_attacking_from_afar(thing) ? thing_row(thing->look.kind)->enemy.sight : EARSHOT;
}

bool perception_shows(const View *view, const ViewEntity *thing) {
    /* A hunter glows as it attacks. */
    return view->light_count == 0 || look_light(thing->look) > 0 || is_attacking_from_afar(thing) ||
           thing->light > light_ambient(mode_rules(view->status.mode), thing->position.depth) ||
           position_within(view->body.position, thing->position, DARK_SIGHT);
}

static bool remembers(const ThingMemory *memory, EntityId id) {
    bool found = false;
    for (size_t i = 0; i < THINGS_REMEMBERED; i++) {
        found |= memory->ids[i] == id;
    }
    return found;
}

static bool is_in_sight(const View *view, const ViewEntity *thing) {
    return perception_shows(view, thing) && view_sees(view, thing->position, VIEW_DISTANCE);
}

static bool perceives(const View *view, ThingMemory *memory, const ViewEntity *thing) {
    ThingKind kind = thing->look.kind;
    if (thing_is(kind, CATEGORY_PLAYER)) {
        return thing->look.is_mate;
    }
    if (look_is_disguised(thing->look)) {
        /* In a vault, the barred doors of a room with no guard give it away. */
        return is_in_sight(view, thing) &&
               (position_within(view->body.position, thing->position, TELLING_RANGE) ||
                maze_in_vault(view->terrain.maze, position_cell(thing->position)));
    }
    if (thing_is(kind, CATEGORY_ENEMY)) {
        return thing->look.pose != POSE_SPENT &&
               (view->status.journey.sight_ticks > 0 ||
                (thing->look.pose != POSE_ASLEEP && thing->look.pose != POSE_FROZEN &&
                 position_within(view->body.position, thing->position, perception_earshot(thing))) ||
                is_in_sight(view, thing));
    }
    if (thing_has(kind, DOOMS | POINTS_OUT) ||
        (thing_has(kind, BARGAINS) && position_within(view->body.position, thing->position, EARSHOT))) {
        return true;
    }
    /* Hazards are many and loud, so none is kept in mind. */
    if (thing_row(kind)->hazard.colour) {
        return view_sees(view, thing->position, EARSHOT);
    }
    if (remembers(memory, thing->id)) {
        return true;
    }
    if (is_in_sight(view, thing)) {
        memory->ids[memory->next] = thing->id;
        memory->next = (uint8_t)((memory->next + 1) % THINGS_REMEMBERED);
        return true;
    }
    return false;
}

Bells perception_bells(const View *view) {
    Bells bells = {0};
    Position here = view->body.position;
    for (size_t i = 0; view->plan && i < MIN(view->plan->fire_count, PLAN_TASKS_MAX); i++) {
        PlanFire fire = view->plan->fires[i];
        if (thing_has(fire.kind, NEEDED) && !(view->status.journey.fires_lit >> i & 1) &&
            position_within(here, cell_centre(fire.cell), BELL_EARSHOT)) {
            bells.patches[bells.count++] = depth_plan_patch_middle(fire.cell);
        }
    }
    return bells;
}

void perception_filter(View *view, ThingMemory *memory) {
    size_t kept = 0;
    for (size_t i = 0; i < view->thing_count; i++) {
        if (perceives(view, memory, &view->things[i])) {
            view->things[kept++] = view->things[i];
        }
    }
    view->thing_count = kept;
    view->plan = NULL;
}
