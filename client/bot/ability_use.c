#include "client/bot/ability_use.h"

#include "common/world/ability.h"

#include <stdlib.h>

#define FLARE_NEAREST CELLS(1.5)
#define FLARE_FURTHEST CELLS(6)
#define MELEE_RANGE CELLS(2)
#define SIGHT_RANGE CELLS(6)
#define FLIGHT_HEALTH_PERCENT 35

/* A step is worth its cooldown if it saves this many. */
#define SHORT_CUT_STEPS 6

static bool is_hunted_within(const View *view, Fixed range, bool in_sight) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) && thing->look.pose != POSE_ASLEEP &&
            position_within(view->body.position, thing->position, range) &&
            view_sees(view, thing->position, range) == in_sight) {
            return true;
        }
    }
    return false;
}

static bool is_blow_coming(const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) && thing->look.pose == POSE_WINDING_UP &&
            view_sees(view, thing->position,
                      MAX(thing_row(thing->look.kind)->enemy.attack_range, MELEE_RANGE))) {
            return true;
        }
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        if (ghost->state.pose == POSE_SWELLING &&
            view_sees(view, ghost->position, thing_row(ghost->state.kind)->ghost.burst_radius * 2 / 3)) {
            return true;
        }
    }
    return false;
}

static bool is_facing(const View *view, Angle heading) {
    return abs(angle_turn(view->body.heading, heading)) < ANGLE_QUARTER / 8;
}

static bool wants_flare(const View *view, Situation situation) {
    Position here = view->body.position;
    if (!situation.aim) {
        /* Traps and runes show only in light. */
        return view->status.journey.fuel_ticks == 0 && maze_in_vault(view->terrain.maze, position_cell(here));
    }
    Position target = situation.aim->position;
    return !position_within(here, target, FLARE_NEAREST) && view_sees(view, target, FLARE_FURTHEST) &&
           is_facing(view, offset_angle(position_offset(here, target))) &&
           is_hunted_within(view, FLARE_FURTHEST, true);
}

static bool wants_ward(const View *view, Situation situation) {
    bool is_reviving = view->status.journey.action == HAND_REVIVE;
    return (!situation.goal->is_urgent && is_blow_coming(view)) ||
           (is_reviving && is_hunted_within(view, SIGHT_RANGE, true));
}

static bool wants_sight(const View *view) {
    return view->status.journey.sight_ticks == 0 &&
           (view->status.journey.is_wave || is_hunted_within(view, SIGHT_RANGE, false));
}

static bool is_further_along(const Route *route, Cell cell) {
    for (size_t i = route->next + SHORT_CUT_STEPS; i < route->count; i++) {
        if (cell_equal(route->cells[i], cell)) {
            return true;
        }
    }
    return false;
}

/* Into the unseen only if it is alone, and the way that it knows leads away from the goal. */
static bool is_short_cut(const View *view, Situation situation, Offset walk, Side side) {
    Position here = view->body.position;
    Cell beyond = cell_beside(position_cell(here), side);
    Angle bearing = offset_angle(position_offset(here, situation.goal->place));
    return is_further_along(situation.route, beyond) ||
           (!seen_map_has(situation.seen, beyond) &&
            !seen_map_has(situation.seen, position_cell(situation.goal->place)) &&
            !bot_goal_nearest_mate(view, OFFSET_LIMIT) &&
            abs(angle_turn(bearing, (Angle)(side * ANGLE_QUARTER))) < ANGLE_QUARTER / 2 &&
            abs(angle_turn(bearing, offset_angle(walk))) > ANGLE_QUARTER);
}

static bool takes_step(const View *view, Situation situation, Intent *intent) {
    Cell cell = position_cell(view->body.position);
    bool flees =
        bot_goal_health_percent(view) < FLIGHT_HEALTH_PERCENT && is_hunted_within(view, MELEE_RANGE, true);
    bool travels = !situation.aim && (intent->walk.x != 0 || intent->walk.y != 0) &&
                   !view_sees(view, situation.goal->place, VIEW_DISTANCE);
    for (Side side = 0; side < SIDE_COUNT && (flees || travels); side++) {
        if (ability_can_pass(view->terrain.maze, cell, side) &&
            (flees || is_short_cut(view, situation, intent->walk, side))) {
            Position beyond = cell_centre(cell_beside(cell, side));
            intent->walk = position_offset(view->body.position, beyond);
            intent->look = offset_angle(intent->walk);
            intent->fire = false;
            return is_facing(view, intent->look);
        }
    }
    return false;
}

void ability_use_consider(const View *view, Situation situation, Intent *intent) {
    bool is_ready = ability_is_ready(&view->body, &view->status.stats);
    AbilityEffect effect = thing_row(build_calling(&view->status.build))->calling.effect;
    switch (is_ready ? effect : ABILITY_NONE) {
    case ABILITY_FLARE:
        intent->ability = wants_flare(view, situation);
        break;
    case ABILITY_WARD:
        intent->ability = wants_ward(view, situation);
        break;
    case ABILITY_SIGHT:
        intent->ability = wants_sight(view);
        break;
    case ABILITY_STEP:
        intent->ability = takes_step(view, situation, intent);
        break;
    case ABILITY_NONE:
    case ABILITY_EFFECT_COUNT:
        intent->ability = false;
        break;
    }
}
