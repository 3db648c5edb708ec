#include "client/bot/answers.h"

#include "common/world/ghost_file.h"

#include <stdlib.h>

#define OPENING_RANGE CELLS(2.2)
#define SHIELD_ARC (ANGLE_QUARTER / 2)

/* It steps off a line of attack until it is this far from it. */
#define LINE_CLEARANCE CELLS(0.42)
#define SLAM_CLEARANCE CELLS(0.3)

/* A walk is tried for this long, in steps, after each delay that a thread is long enough for. */
#define CROSSING_TICKS TICKS_FROM_MS(1400)
#define STEP_TICKS TICKS_FROM_MS(200)
#define DELAY_TICKS TICKS_FROM_MS(850)
#define THREAD_TICKS TICKS_FROM_MS(4000)
#define GHOST_CLEARANCE CELLS(0.2)
#define GHOST_RANGE CELLS(6)

static bool has_tactics(const View *view) {
    return mode_rules(view->status.mode)->hunters_have_tactics;
}

static const EnemyRow *row_of(const ViewEntity *hunter) {
    return &thing_row(hunter->look.kind)->enemy;
}

static bool is_shielded(const View *view, const ViewEntity *hunter) {
    Angle toward_viewer = offset_angle(position_offset(hunter->position, view->body.position));
    return has_tactics(view) && row_of(hunter)->shield_percent > 0 && hunter->look.pose == POSE_READY &&
           abs(angle_turn(hunter->heading, toward_viewer)) < SHIELD_ARC;
}

int answers_target_percent(const View *view, const ViewEntity *hunter) {
    if (thing_has(hunter->look.kind, SEEKS_FLAME)) {
        /* In a vault it bars the way on, and elsewhere the shutter is answer enough. */
        bool must_die = maze_in_vault(view->terrain.maze, position_cell(hunter->position));
        return must_die || (view_shows_flame(view) && hunter->look.pose != POSE_ASLEEP) ? 1000 : 0;
    }
    if (row_of(hunter)->call_range > 0) {
        return hunter->look.pose == POSE_WINDING_UP ? 2 : 30;
    }
    return is_shielded(view, hunter) ? 600 : 100;
}

bool answers_awaits_opening(const View *view, const ViewEntity *hunter) {
    return is_shielded(view, hunter) && position_within(view->body.position, hunter->position, OPENING_RANGE);
}

bool answers_hides_flame(const View *view) {
    bool is_sought = false;
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) && thing->look.pose != POSE_ASLEEP) {
            if (thing_has(thing->look.kind, FREEZES_IN_LIGHT)) {
                return false;
            }
            is_sought |= thing_has(thing->look.kind, SEEKS_FLAME) &&
                         !maze_in_vault(view->terrain.maze, position_cell(thing->position));
        }
    }
    for (const ViewGhost *ghost = view->ghosts; ghost < view->ghosts + view->ghost_count; ghost++) {
        is_sought |= thing_has(ghost->state.kind, SEEKS_FLAME) &&
                     (ghost->state.pose == POSE_SWELLING || ghost_is_drinking(ghost->state)) &&
                     view_sees(view, ghost->position, thing_row(ghost->state.kind)->ghost.sight);
    }
    return is_sought;
}

static Fixed room_toward(const View *view, Offset direction) {
    Ray ray = ray_start(&view->terrain, view->body.position, direction, FIXED_ONE);
    RayHit hit;
    return ray_next(&ray, &hit) ? hit.distance : FIXED_ONE;
}

static bool leave_line(const View *view, const ViewEntity *hunter, Offset *walk) {
    Offset line = offset_toward(hunter->heading);
    Offset right = {-line.y, line.x};
    Offset left = {line.y, -line.x};
    Offset to = position_offset(hunter->position, view->body.position);
    Fixed aside = fixed_mul(to.x, right.x) + fixed_mul(to.y, right.y);
    if (abs(aside) >= LINE_CLEARANCE || fixed_mul(to.x, line.x) + fixed_mul(to.y, line.y) < 0) {
        return false;
    }
    /* The side on which it can get further from the line. */
    *walk = room_toward(view, right) + aside > room_toward(view, left) - aside ? right : left;
    return true;
}

bool answers_sidestep(const View *view, Offset *walk) {
    for (size_t i = 0; has_tactics(view) && i < view->thing_count; i++) {
        const ViewEntity *hunter = &view->things[i];
        const EnemyRow *row = row_of(hunter);
        bool winds_up = hunter->look.pose == POSE_WINDING_UP;
        if (winds_up && row->slam_radius > 0 &&
            view_sees(view, hunter->position, row->slam_radius + SLAM_CLEARANCE)) {
            *walk = position_offset(hunter->position, view->body.position);
            return true;
        }
        bool has_aimed =
            winds_up ? hunter->pose_age >= (float)(row->wind_up_ticks - row->aim_ticks)
                     : hunter->look.pose == POSE_STRIKING &&
                           (row->launches != THING_NONE || hunter->pose_age < (float)row->strike_ticks);
        if (row->aim_ticks > 0 && has_aimed && view_sees(view, hunter->position, row->sight) &&
            leave_line(view, hunter, walk)) {
            return true;
        }
    }
    return false;
}

/* Whether it would touch a procession that hurts, or be noticed by any other ghost. */
static bool meets(const View *view, const ViewGhost *ghost, Offset walk, int delay_ticks) {
    ThingKind kind = ghost->state.kind;
    Fixed length = offset_length(walk);
    Fixed reach = GHOST_CLEARANCE + (thing_row(kind)->ghost.walkers > 0
                                         ? ghost->radius
                                         : mode_rules(view->status.mode)->shuttered_ghost_sight);
    for (int ticks = STEP_TICKS; ticks <= CROSSING_TICKS; ticks += STEP_TICKS) {
        Tick tick = view->terrain.tick + delay_ticks + ticks;
        Position place = position_add(
            view->body.position,
            offset_scale(walk, fixed_div(MIN(ticks * view->status.stats.speed, length), length)));
        Position nearest = ghost_file_nearest(&ghost->ghost, kind, tick, place);
        if (ghost_hurts(ghost_state_at(ghost->state, tick)) && position_within(place, nearest, reach) &&
            ray_is_clear(&view->terrain, place, nearest)) {
            return true;
        }
    }
    return false;
}

static bool will_drift_clear(const View *view, const ViewGhost *ghost, Offset walk) {
    for (int delay = DELAY_TICKS; delay + CROSSING_TICKS <= THREAD_TICKS; delay += DELAY_TICKS) {
        if (!meets(view, ghost, walk, delay)) {
            return true;
        }
    }
    return false;
}

bool answers_waits_for_ghosts(const View *view, Offset walk) {
    for (size_t i = 0; offset_length(walk) > GHOST_CLEARANCE && i < view->ghost_count; i++) {
        const ViewGhost *ghost = &view->ghosts[i];
        bool goes_in_file = thing_row(ghost->state.kind)->ghost.walkers > 0;
        bool shows_thread = view->body.is_shuttered && ghost_can_attack(ghost->state, view->terrain.tick) &&
                            !thing_has(ghost->state.kind, SEEKS_FLAME);
        if (!(goes_in_file || shows_thread) ||
            !position_within(view->body.position, ghost->position, GHOST_RANGE)) {
            continue;
        }
        Position nearest =
            ghost_file_nearest(&ghost->ghost, ghost->state.kind, view->terrain.tick, view->body.position);
        if (view_sees(view, nearest, GHOST_RANGE) && meets(view, ghost, walk, 0) &&
            (goes_in_file || will_drift_clear(view, ghost, walk))) {
            return true;
        }
    }
    return false;
}
