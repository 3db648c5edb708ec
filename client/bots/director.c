#include "client/bots/director.h"

#include "client/bots/actor.h"
#include "common/world/ray.h"

#include <stdlib.h>

#define STEP_PERIOD (4 * MILLISECOND)
#define AT_GOAL (FIXED_ONE / 3)
#define AT_PLAYER FIXED_ONE

struct Director {
    DirectorDesc desc;
    Actor *actors;
    Flood *flood;
    View view;  /* Of the current line's player. */
    size_t met; /* Lines so far. */
    Problem failure;

    /* Of the current line. */
    bool has_begun;
    Micros now, began_at;
    uint64_t earlier_shots;
    Cell goal;
};

typedef struct Cue {
    Director *director;
    const Step *step;
    Actor *actor;
    const View *view;
} Cue;

Director *director_create(const DirectorDesc *desc) {
    Director *director = allocate(1, sizeof *director);
    director->desc = *desc;
    director->flood = flood_create(ROUTE_FLOOD_SIDE);
    director->actors = allocate(desc->script->player_count, sizeof(Actor));
    for (size_t i = 0; i < desc->script->player_count; i++) {
        director->actors[i].key = key_pair_generate();
    }
    return director;
}

void director_destroy(Director *director, Micros now) {
    for (size_t i = 0; i < director->desc.script->player_count; i++) {
        guest_close(&director->actors[i].guest, now);
    }
    flood_destroy(director->flood);
    free(director->actors);
    free(director);
}

static bool join(Cue cue) {
    Director *director = cue.director;
    DirectorDesc *desc = &director->desc;
    if (!director->has_begun) {
        Hello hello = {.role = ROLE_PLAYER};
        text_copy(hello.name, sizeof hello.name, desc->script->players[cue.step->player]);
        text_copy(hello.party, sizeof hello.party, *cue.step->text ? cue.step->text : desc->party);
        cue.actor->hits_noted = 0;
        guest_connect(&cue.actor->guest, &desc->venue, cue.actor->key, hello,
                      hash_add(desc->seed, director->met), director->now, &director->failure);
        return false;
    }
    const ClientState *state = client_state(cue.actor->guest.client);
    if (state->phase == CLIENT_JOINED) {
        desc->venue.destination.server = state->server;
    }
    return state->phase == CLIENT_JOINED;
}

static bool is_alive(Cue cue) {
    return cue.view->status.life == LIFE_ALIVE;
}

static bool has_lasted(Cue cue) {
    return cue.director->now - cue.director->began_at >= cue.step->duration;
}

static bool walk(Cue cue) {
    Offset way = offset_toward((Angle)(cue.step->amount * ANGLE_QUARTER));
    if (!has_lasted(cue)) {
        cue.actor->controls.forward = (int8_t)fixed_mul(way.x, INPUT_STRIDE);
        cue.actor->controls.strafe = (int8_t)fixed_mul(way.y, INPUT_STRIDE);
    }
    return has_lasted(cue) && is_alive(cue);
}

static EntityId other_id(Cue cue) {
    return cue.director->actors[cue.step->other].welcome.id;
}

static bool walk_to(Cue cue) {
    const View *view = cue.view;
    bool seeks_goal = cue.step->other == NOBODY;
    Position here = view->body.position;
    Position place = cell_centre(cue.director->goal);
    if (!is_alive(cue) || (seeks_goal ? place.depth == 0 : !actor_locate(view, other_id(cue), &place))) {
        return false;
    }
    bool has_dropped = seeks_goal && here.depth > place.depth;
    if (has_dropped || (position_within(here, place, seeks_goal ? AT_GOAL : AT_PLAYER) &&
                        ray_is_clear(&view->terrain, here, place))) {
        return true;
    }
    Offset way;
    if (route_follow(&cue.actor->route, cue.director->flood, &view->terrain, here, place, &way)) {
        actor_face(cue.actor, view, offset_angle(way));
        cue.actor->controls.forward = INPUT_STRIDE;
    }
    return false;
}

static bool turn(Cue cue) {
    Angle from = cue.step->action == ACTION_TURN ? cue.view->body.heading : 0;
    actor_face(cue.actor, cue.view, (Angle)(from + cue.step->amount));
    return is_alive(cue);
}

static bool aim_at_player(Cue cue) {
    cue.actor->target = other_id(cue);
    return actor_locate(cue.view, cue.actor->target, &(Position){0});
}

static void prefer_nearer(Cue cue, EntityId id, Position position, int64_t *nearest) {
    int64_t square = position_square(cue.view->body.position, position);
    if (square < *nearest && ray_is_clear(&cue.view->terrain, cue.view->body.position, position)) {
        *nearest = square;
        cue.actor->target = id;
    }
}

static bool aim_at_enemy(Cue cue) {
    const View *view = cue.view;
    int64_t nearest = fixed_square(VIEW_DISTANCE);
    cue.actor->target = 0;
    for (size_t i = 0; cue.step->action == ACTION_AIM_GHOST && i < view->ghost_count; i++) {
        if (ghost_is_solid(view->ghosts[i].state)) {
            prefer_nearer(cue, ghost_entity_id(&view->ghosts[i].ghost), view->ghosts[i].position, &nearest);
        }
    }
    for (size_t i = 0; cue.step->action == ACTION_AIM_HUNTER && i < view->thing_count; i++) {
        if (look_can_be_shot(view->things[i].look)) {
            prefer_nearer(cue, view->things[i].id, view->things[i].position, &nearest);
        }
    }
    return cue.actor->target != 0;
}

static bool fire(Cue cue) {
    uint64_t shots = client_state(cue.actor->guest.client)->counts.shots - cue.director->earlier_shots;
    cue.actor->controls.fire = shots < (uint64_t)cue.step->amount;
    return !cue.actor->controls.fire;
}

static bool reload(Cue cue) {
    cue.actor->controls.reload = cue.view->body.ammo < cue.view->status.stats.magazine;
    return !cue.actor->controls.reload;
}

static bool say(Cue cue) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, sizeof request.chat, cue.step->text);
    client_request(cue.actor->guest.client, request);
    return true;
}

static bool mark(Cue cue) {
    client_request(cue.actor->guest.client, (Request){.kind = REQUEST_MARK});
    return true;
}

static bool restart(Cue cue) {
    bool has_asked = cue.actor->asks_restart;
    if (!has_asked && cue.view->status.life == LIFE_DEAD) {
        client_request(cue.actor->guest.client, (Request){.kind = REQUEST_RESTART});
        cue.actor->asks_restart = true;
    }
    if (has_asked && is_alive(cue)) {
        cue.actor->asks_restart = false;
        return true;
    }
    return false;
}

/* What was said just before must have time to arrive, and to be sent again if it was lost. */
static bool leave(Cue cue) {
    Micros linger = 3 * client_link_quality(cue.actor->guest.client).round_trip + 100 * MILLISECOND;
    if (cue.director->now - cue.director->began_at < linger) {
        return false;
    }
    guest_close(&cue.actor->guest, cue.director->now);
    return true;
}

static const char *other_name(Cue cue) {
    return cue.step->other == NOBODY ? "" : cue.director->actors[cue.step->other].welcome.name;
}

static bool wait_for_event(Cue cue) {
    return actor_take_event(cue.actor, (EventKind)cue.step->amount,
                            cue.step->other == cue.step->player ? "" : other_name(cue));
}

static bool wait_for_chat(Cue cue) {
    return actor_take_chat(cue.actor, cue.step->text, other_name(cue));
}

/* Each is called again and again, until it says that its line is met. */
static bool (*const actions[ACTION_COUNT])(Cue cue) = {
    [ACTION_JOIN] = join,
    [ACTION_WALK] = walk,
    [ACTION_WALK_TO] = walk_to,
    [ACTION_TURN] = turn,
    [ACTION_FACE] = turn,
    [ACTION_AIM_PLAYER] = aim_at_player,
    [ACTION_AIM_GHOST] = aim_at_enemy,
    [ACTION_AIM_HUNTER] = aim_at_enemy,
    [ACTION_FIRE] = fire,
    [ACTION_RELOAD] = reload,
    [ACTION_SAY] = say,
    [ACTION_MARK] = mark,
    [ACTION_RESTART] = restart,
    [ACTION_LEAVE] = leave,
    [ACTION_WAIT_EVENT] = wait_for_event,
    [ACTION_WAIT_CHAT] = wait_for_chat,
    [ACTION_SLEEP] = has_lasted,
};

static void update_actors(Director *director) {
    const Script *script = director->desc.script;
    for (size_t i = 0; i < script->player_count; i++) {
        Actor *actor = &director->actors[i];
        if (!actor->guest.client) {
            continue;
        }
        actor_update(actor, &director->view, director->now);
        const ClientState *state = client_state(actor->guest.client);
        if (state->phase == CLIENT_ENDED) {
            Problem cause;
            venue_explain(&director->desc.venue, state, &cause);
            problem_set(&director->failure, "%s is not connected. %s", script->players[i], cause.text);
        }
    }
}

static void run_out_of_patience(Cue cue, const Client *client) {
    const char *hint = "";
    if (client && client_state(client)->phase != CLIENT_JOINED) {
        hint = ", and the player is not connected";
    } else if (client && !is_alive(cue)) {
        hint = ", and the player is not alive";
    }
    problem_set(&cue.director->failure, "not met within %g s%s", (double)cue.step->patience / SECOND, hint);
}

static void perform(Director *director, const Step *step) {
    Cue cue = {director, step, step->player == NOBODY ? NULL : &director->actors[step->player],
               &director->view};
    const Client *client = cue.actor ? cue.actor->guest.client : NULL;
    bool has_view = client && client_view(client, &director->view);
    if (!director->has_begun) {
        director->began_at = director->now;
        director->earlier_shots = client ? client_state(client)->counts.shots : 0;
        bool has_goal = has_view && director->view.status.goal.kind != GOAL_NONE;
        director->goal = has_goal ? director->view.status.goal.cell : (Cell){0};
    }
    bool can_act = !client || client_state(client)->phase == CLIENT_JOINED;
    bool is_met = can_act && actions[step->action](cue);
    director->has_begun = !is_met;
    if (is_met) {
        fprintf(director->desc.transcript, "ok %d: %s\n", step->line, step->source);
        fflush(director->desc.transcript);
        director->met++;
    } else if (director->now - director->began_at > step->duration + step->patience) {
        run_out_of_patience(cue, client);
    }
}

Micros director_step(Director *director, Micros now) {
    const Script *script = director->desc.script;
    director->now = now;
    update_actors(director);
    if (director->met == script->step_count || director->failure.text[0]) {
        return NEVER;
    }
    perform(director, &script->steps[director->met]);
    return director->failure.text[0] ? NEVER : now + STEP_PERIOD;
}

bool director_outcome(const Director *director, Problem *problem) {
    const Script *script = director->desc.script;
    if (director->met == script->step_count) {
        return true;
    }
    const Step *step = &script->steps[director->met];
    return problem_set(problem, "%s, line %d: `%.160s`: %s", script->name.text, step->line, step->source,
                       director->failure.text[0] ? director->failure.text : "stopped by a signal");
}
