#include "client/sound/bells.h"

#include "client/sound/thing_sounds.h"

#define TURN_TICKS (BELL_ROUND_TICKS / PLAN_TASKS_MAX)

/* A rough bearing names a cell no further than this from the goal. */
#define COMPASS_ERROR (PLAN_PATCH_SIDE * FIXED_ONE)

/* A depth's beacons make a major chord, so that each is known by its note. */
static const float task_pitches[PLAN_TASKS_MAX] = {1, 1.498F, 1.26F};

static bool is_ember_carried(const View *view) {
    bool is_carried = view->status.journey.is_carrying;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        is_carried |= thing_has(seen->look.carried, NEEDED);
    }
    return is_carried;
}

/* Whether it was put down somewhere else, as far as the compass and the view can tell. */
static bool is_ember_astray(const View *view, Position shrine) {
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, CARRIED) && thing_has(seen->look.kind, NEEDED)) {
            return !position_within(seen->position, shrine, thing_row(seen->look.kind)->radius);
        }
    }
    const Goal *goal = &view->status.goal;
    return goal->kind == GOAL_EMBER && !position_within(cell_centre(goal->cell), shrine, COMPASS_ERROR);
}

/* With CUE_NONE if no bell has this turn. */
static PlayRequest bell_of_turn(const View *view, int turn) {
    const DepthPlan *plan = view->plan;
    const Journey *journey = &view->status.journey;
    if (journey->is_gate_open || is_ember_carried(view)) {
        bool has_arrived = maze_in_vault(view->terrain.maze, position_cell(view->body.position));
        return (PlayRequest){.cue = turn == 0 && !has_arrived ? CUE_GATE_BELL : CUE_NONE,
                             .place = cell_centre(plan->doorstep)};
    }
    PlayRequest request = {.place = cell_centre(plan->tasks[turn]), .pitch = task_pitches[turn]};
    if (turn < plan->task_count && plan->demand == DEMAND_BEACONS && !(journey->fires_lit >> turn & 1)) {
        request.cue = thing_sounds(plan->fires[turn].kind)->bell;
    } else if (turn < plan->task_count && plan->demand == DEMAND_EMBER &&
               !is_ember_astray(view, request.place)) {
        request.cue = thing_sounds(THING_SHRINE)->bell;
    }
    return request;
}

void bells_update(const View *view, Tick elapsed, VoicePool *pool) {
    const Journey *journey = &view->status.journey;
    Tick tick = view->terrain.tick;
    if (view->plan && journey->phase == JOURNEY_DEPTH && !journey->is_in_camp && tick >= 0 &&
        tick % TURN_TICKS < elapsed) {
        voice_pool_play(pool, bell_of_turn(view, (int)(tick / TURN_TICKS % PLAN_TASKS_MAX)));
    }
}
