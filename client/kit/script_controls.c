#include "client/kit/script_controls.h"

#include "client/kit/script_words.h"
#include "client/kit/sim_actions.h"

#include <inttypes.h>
#include <string.h>

#define AT_PLACE (FIXED_ONE / 3)
#define AT_CREATURE FIXED_ONE

bool script_walk(ScriptStep *step) {
    Offset way = offset_toward((Angle)(step->line->amount * ANGLE_QUARTER));
    Controls *controls = &step->client->controls;
    controls->forward = (int8_t)fixed_mul(way.x, INPUT_STRIDE);
    controls->strafe = (int8_t)fixed_mul(way.y, INPUT_STRIDE);
    bool has_walked = step_pass_time(step, step->line->duration);
    controls->forward = controls->strafe = 0;
    return has_walked && step_await_alive(step);
}

static const char *target_name(const ScriptStep *step) {
    const ScriptLine *line = step->line;
    return line->other != NOBODY                     ? step->runner->roster->names[line->other]
           : line->filter.kind                       ? thing_row(line->filter.kind)->name
           : line->filter.category == CATEGORY_GHOST ? "ghost"
                                                     : "hunter";
}

/* Ends a line about a target by telling what is in sight. */
static bool tell_what_is_in_sight(const ScriptStep *step) {
    const View *view = sim_cached_view(step->client);
    Problem seen = {""};
    for (size_t i = 0; i < sighting_count(view); i++) {
        Sighting sighting = sighting_at(view, i);
        if (!sighting.is_spent && sighting_is_in_sight(view, &sighting)) {
            words_list(&seen, thing_row(sighting.look.kind)->name);
        }
    }
    problem_set(&step->failure->expected, "%s%s in sight", step->line->is_negated ? "no " : "",
                target_name(step));
    return problem_set(&step->failure->got, "in sight: %s", seen.text[0] ? seen.text : "nothing");
}

static bool find_target(const ScriptStep *step, Sighting *found) {
    SightingFilter filter = step->line->filter;
    if (step->line->other != NOBODY) {
        filter = (SightingFilter){.id = step_other_welcome(step)->id, .category = CATEGORY_PLAYER};
    }
    return (step->line->other == NOBODY || filter.id) &&
           sighting_nearest(sim_cached_view(step->client), filter, found);
}

/* A player may be anywhere in the view. */
static bool await_target(const ScriptStep *step, Sighting *found) {
    bool is_found;
    AWAIT(step, is_found,
          step->line->other == NOBODY
              ? find_target(step, found)
              : sighting_find(sim_cached_view(step->client), step_other_welcome(step)->id, found));
    return is_found || tell_what_is_in_sight(step);
}

bool script_walk_to(ScriptStep *step) {
    const ScriptLine *line = step->line;
    step->player->target = 0;
    step->client->controls.turn = 0;
    step->client->controls.strafe = 0;
    if (line->other == NOBODY && !line->filter.kind && !line->filter.category) {
        Goal goal = sim_cached_view(step->client)->status.goal;
        if (goal.kind == GOAL_NONE) {
            return problem_set(&step->failure->message, "the compass points at nothing");
        }
        return sim_walk_to(step->client, cell_centre(goal.cell), AT_PLACE, step->deadline);
    }
    Sighting target;
    if (!await_target(step, &target)) {
        return false;
    }
    bool stays_put = thing_can_lie(target.look.kind) || thing_is(target.look.kind, CATEGORY_FIXTURE);
    return stays_put ? sim_walk_to(step->client, target.position, AT_PLACE, step->deadline)
                     : sim_walk_to_thing(step->client, target.id, AT_CREATURE, step->deadline);
}

bool script_turn(ScriptStep *step) {
    if (!step_await_alive(step)) {
        return false;
    }
    step->player->target = 0;
    step->client->controls.turn = 0;
    Angle from = step->line->action == ACTION_TURN ? sim_cached_view(step->client)->body.heading : 0;
    sim_turn_to(step->client, (Angle)(from + step->line->amount));
    return true;
}

bool script_aim_at(ScriptStep *step) {
    Sighting target;
    if (!await_target(step, &target)) {
        return false;
    }
    step->player->target = target.id;
    step->client->controls.turn = 0;
    sim_face(step->client, target.position);
    return true;
}

bool script_fire(ScriptStep *step) {
    const uint64_t *shots = &sim_state(step->client)->counts.shots;
    uint64_t earlier = *shots;
    bool has_fired;
    step->client->controls.fire = true;
    AWAIT(step, has_fired, *shots - earlier >= (uint64_t)step->line->amount);
    step->client->controls.fire = false;
    problem_set(&step->failure->expected, "%d shots", step->line->amount);
    return has_fired || problem_set(&step->failure->got, "%" PRIu64 " shots", *shots - earlier);
}

static bool is_loaded(SimClient *client) {
    const View *view = sim_cached_view(client);
    return view->body.ammo >= view->status.stats.magazine;
}

bool script_reload(ScriptStep *step) {
    bool is_full;
    step->client->controls.reload = true;
    AWAIT(step, is_full, is_loaded(step->client));
    step->client->controls.reload = false;
    return is_full;
}

static bool has_drawn(SimClient *client, ThingKind weapon) {
    const View *view = sim_cached_view(client);
    return view->status.stats.weapon == weapon && view->body.draw_ticks == 0;
}

bool script_swap(ScriptStep *step) {
    ThingKind stowed = sim_cached_view(step->client)->status.stats.stowed.kind;
    if (stowed == THING_NONE) {
        problem_set(&step->failure->expected, "a second weapon");
        return problem_set(&step->failure->got, "only the one in hand");
    }
    bool is_drawn;
    step->client->controls.swap = true;
    AWAIT(step, is_drawn, has_drawn(step->client, stowed));
    step->client->controls.swap = false;
    return is_drawn && step_pass_time(step, 2 * SIM_FRAME);
}

bool script_hold(ScriptStep *step) {
    bool is_held = !step->line->is_negated;
    memcpy((char *)&step->client->controls + step->line->amount, &is_held, sizeof is_held);
    return true;
}

/* The server acts on a press, so it must see the key come up before the next. */
bool script_use(ScriptStep *step) {
    step->client->controls.use = true;
    step_pass_time(step, MAX(step->line->duration, 2 * SIM_FRAME));
    step->client->controls.use = false;
    return step_pass_time(step, 2 * SIM_FRAME) && sim_catch_up(step->client, step->deadline);
}

/* One press, which the server has judged by the time that the line is met. */
bool script_use_ability(ScriptStep *step) {
    const View *view = sim_cached_view(step->client);
    int ticks_before = view->body.ability_ticks;
    step->client->controls.ability = true;
    step_pass_time(step, 2 * SIM_FRAME);
    step->client->controls.ability = false;
    bool is_used = step_pass_time(step, 2 * SIM_FRAME) && sim_catch_up(step->client, step->deadline) &&
                   sim_cached_view(step->client)->status.body.ability_ticks > ticks_before;
    return is_used != step->line->is_negated || step_unmet(step, is_used ? "nothing" : "the ability used",
                                                           is_used ? "the ability used" : "nothing");
}

static bool is_ready(SimClient *client) {
    const Journey *journey = &sim_cached_view(client)->status.journey;
    return journey->is_ready || !journey->is_in_camp;
}

bool script_ready(ScriptStep *step) {
    const Journey *journey = &sim_cached_view(step->client)->status.journey;
    bool is_met;
    AWAIT(step, is_met, is_ready(step->client) || journey->action == HAND_READY);
    if (is_met && !is_ready(step->client) && script_use(step)) {
        SIM_RUN_BY(step->sim, is_ready(step->client), step->deadline);
    }
    return is_ready(step->client) || step_unmet(step, "ready to leave camp", "not ready");
}

bool script_expect_sees(ScriptStep *step) {
    bool holds;
    AWAIT(step, holds,
          sim_is_joined(step->client) && find_target(step, &(Sighting){0}) != step->line->is_negated);
    return holds || tell_what_is_in_sight(step);
}
