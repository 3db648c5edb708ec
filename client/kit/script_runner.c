#include "client/kit/script_runner.h"

#include "client/kit/script_player.h"
#include "common/world/ray.h"

#include <stdlib.h>

#define STEP_PERIOD (4 * MILLISECOND)
#define AT_GOAL (FIXED_ONE / 3)
#define AT_PLAYER FIXED_ONE

struct ScriptRunner {
    ScriptRunnerDesc desc;
    ScriptPlayer *script_players;
    PathSearch *path_search;
    View view;  /* Of the current line's player. */
    size_t met; /* Lines so far. */
    Problem failure;

    /* Of the current line. */
    bool has_begun;
    Micros now, began_at;
    uint64_t earlier_shots;
    Cell goal;
};

typedef struct ScriptStep {
    ScriptRunner *script_runner;
    const ScriptLine *step;
    ScriptPlayer *script_player;
    const View *view;
} ScriptStep;

ScriptRunner *script_runner_create(const ScriptRunnerDesc *desc) {
    ScriptRunner *script_runner = allocate(1, sizeof *script_runner);
    script_runner->desc = *desc;
    script_runner->path_search = path_search_create(ROUTE_PATH_SEARCH_SIDE);
    script_runner->script_players = allocate(desc->script->player_count, sizeof(ScriptPlayer));
    for (size_t i = 0; i < desc->script->player_count; i++) {
        script_runner->script_players[i].key = key_pair_generate();
    }
    return script_runner;
}

void script_runner_destroy(ScriptRunner *script_runner, Micros now) {
    for (size_t i = 0; i < script_runner->desc.script->player_count; i++) {
        bot_connection_close(&script_runner->script_players[i].connection, now);
    }
    path_search_destroy(script_runner->path_search);
    free(script_runner->script_players);
    free(script_runner);
}

static bool join(ScriptStep current) {
    ScriptRunner *script_runner = current.script_runner;
    ScriptRunnerDesc *desc = &script_runner->desc;
    if (!script_runner->has_begun) {
        Hello hello = {.role = ROLE_PLAYER};
        text_copy(hello.name, sizeof hello.name, desc->script->players[current.step->player]);
        text_copy(hello.party, sizeof hello.party, *current.step->text ? current.step->text : desc->party);
        current.script_player->hits_noted = 0;
        bot_connection_open(&current.script_player->connection, &desc->server_target,
                            current.script_player->key, hello, hash_add(desc->seed, script_runner->met),
                            script_runner->now, &script_runner->failure);
        return false;
    }
    const ClientState *state = client_state(current.script_player->connection.client);
    if (state->phase == CLIENT_JOINED) {
        desc->server_target.destination.server = state->server;
    }
    return state->phase == CLIENT_JOINED;
}

static bool is_alive(ScriptStep current) {
    return current.view->status.life == LIFE_ALIVE;
}

static bool has_lasted(ScriptStep current) {
    return current.script_runner->now - current.script_runner->began_at >= current.step->duration;
}

static bool walk(ScriptStep current) {
    Offset way = offset_toward((Angle)(current.step->amount * ANGLE_QUARTER));
    if (!has_lasted(current)) {
        current.script_player->controls.forward = (int8_t)fixed_mul(way.x, INPUT_STRIDE);
        current.script_player->controls.strafe = (int8_t)fixed_mul(way.y, INPUT_STRIDE);
    }
    return has_lasted(current) && is_alive(current);
}

static EntityId other_id(ScriptStep current) {
    return current.script_runner->script_players[current.step->other].welcome.id;
}

static bool walk_to(ScriptStep current) {
    const View *view = current.view;
    bool seeks_goal = current.step->other == NOBODY;
    Position here = view->body.position;
    Position place = cell_centre(current.script_runner->goal);
    if (!is_alive(current) ||
        (seeks_goal ? place.depth == 0 : !script_player_locate(view, other_id(current), &place))) {
        return false;
    }
    bool has_dropped = seeks_goal && here.depth > place.depth;
    if (has_dropped || (position_within(here, place, seeks_goal ? AT_GOAL : AT_PLAYER) &&
                        ray_is_clear(&view->terrain, here, place))) {
        return true;
    }
    Offset way;
    if (route_follow(&current.script_player->route, current.script_runner->path_search, &view->terrain, here,
                     place, &way)) {
        script_player_face(current.script_player, view, offset_angle(way));
        current.script_player->controls.forward = INPUT_STRIDE;
    }
    return false;
}

static bool turn(ScriptStep current) {
    Angle from = current.step->action == ACTION_TURN ? current.view->body.heading : 0;
    script_player_face(current.script_player, current.view, (Angle)(from + current.step->amount));
    return is_alive(current);
}

static bool aim_at_player(ScriptStep current) {
    current.script_player->target = other_id(current);
    return script_player_locate(current.view, current.script_player->target, &(Position){0});
}

static void prefer_nearer(ScriptStep current, EntityId id, Position position, int64_t *nearest) {
    int64_t square = position_square(current.view->body.position, position);
    if (square < *nearest && ray_is_clear(&current.view->terrain, current.view->body.position, position)) {
        *nearest = square;
        current.script_player->target = id;
    }
}

static bool aim_at_enemy(ScriptStep current) {
    const View *view = current.view;
    int64_t nearest = fixed_square(VIEW_DISTANCE);
    current.script_player->target = 0;
    for (size_t i = 0; current.step->action == ACTION_AIM_GHOST && i < view->ghost_count; i++) {
        if (ghost_is_solid(view->ghosts[i].state)) {
            prefer_nearer(current, ghost_entity_id(&view->ghosts[i].ghost), view->ghosts[i].position,
                          &nearest);
        }
    }
    for (size_t i = 0; current.step->action == ACTION_AIM_HUNTER && i < view->thing_count; i++) {
        if (look_can_be_shot(view->things[i].look)) {
            prefer_nearer(current, view->things[i].id, view->things[i].position, &nearest);
        }
    }
    return current.script_player->target != 0;
}

static bool fire(ScriptStep current) {
    uint64_t shots = client_state(current.script_player->connection.client)->counts.shots -
                     current.script_runner->earlier_shots;
    current.script_player->controls.fire = shots < (uint64_t)current.step->amount;
    return !current.script_player->controls.fire;
}

static bool reload(ScriptStep current) {
    current.script_player->controls.reload = current.view->body.ammo < current.view->status.stats.magazine;
    return !current.script_player->controls.reload;
}

static bool say(ScriptStep current) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, sizeof request.chat, current.step->text);
    client_request(current.script_player->connection.client, request);
    return true;
}

static bool mark(ScriptStep current) {
    client_request(current.script_player->connection.client, (Request){.kind = REQUEST_MARK});
    return true;
}

static bool restart(ScriptStep current) {
    bool has_asked = current.script_player->asks_restart;
    if (!has_asked && current.view->status.life == LIFE_DEAD) {
        client_request(current.script_player->connection.client, (Request){.kind = REQUEST_RESTART});
        current.script_player->asks_restart = true;
    }
    if (has_asked && is_alive(current)) {
        current.script_player->asks_restart = false;
        return true;
    }
    return false;
}

/* What was said just before must have time to arrive, and to be sent again if it was lost. */
static bool leave(ScriptStep current) {
    Micros linger =
        3 * client_link_quality(current.script_player->connection.client).round_trip + 100 * MILLISECOND;
    if (current.script_runner->now - current.script_runner->began_at < linger) {
        return false;
    }
    bot_connection_close(&current.script_player->connection, current.script_runner->now);
    return true;
}

static const char *other_name(ScriptStep current) {
    return current.step->other == NOBODY
               ? ""
               : current.script_runner->script_players[current.step->other].welcome.name;
}

static bool wait_for_event(ScriptStep current) {
    return script_player_take_event(current.script_player, (EventKind)current.step->amount,
                                    current.step->other == current.step->player ? "" : other_name(current));
}

static bool wait_for_chat(ScriptStep current) {
    return script_player_take_chat(current.script_player, current.step->text, other_name(current));
}

/* Each is called again and again, until it says that its line is met. */
static bool (*const actions[ACTION_COUNT])(ScriptStep current) = {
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

static void update_script_players(ScriptRunner *script_runner) {
    const Script *script = script_runner->desc.script;
    for (size_t i = 0; i < script->player_count; i++) {
        ScriptPlayer *script_player = &script_runner->script_players[i];
        if (!script_player->connection.client) {
            continue;
        }
        script_player_update(script_player, &script_runner->view, script_runner->now);
        const ClientState *state = client_state(script_player->connection.client);
        if (state->phase == CLIENT_ENDED) {
            Problem cause;
            server_target_explain(&script_runner->desc.server_target, state, &cause);
            problem_set(&script_runner->failure, "%s is not connected. %s", script->players[i], cause.text);
        }
    }
}

static void run_out_of_patience(ScriptStep current, const Client *client) {
    const char *hint = "";
    if (client && client_state(client)->phase != CLIENT_JOINED) {
        hint = ", and the player is not connected";
    } else if (client && !is_alive(current)) {
        hint = ", and the player is not alive";
    }
    problem_set(&current.script_runner->failure, "not met within %g s%s",
                (double)current.step->patience / SECOND, hint);
}

static void perform(ScriptRunner *script_runner, const ScriptLine *step) {
    ScriptStep current = {script_runner, step,
                          step->player == NOBODY ? NULL : &script_runner->script_players[step->player],
                          &script_runner->view};
    const Client *client = current.script_player ? current.script_player->connection.client : NULL;
    bool has_view = client && client_view(client, &script_runner->view);
    if (!script_runner->has_begun) {
        script_runner->began_at = script_runner->now;
        script_runner->earlier_shots = client ? client_state(client)->counts.shots : 0;
        bool has_goal = has_view && script_runner->view.status.goal.kind != GOAL_NONE;
        script_runner->goal = has_goal ? script_runner->view.status.goal.cell : (Cell){0};
    }
    bool can_act = !client || client_state(client)->phase == CLIENT_JOINED;
    bool is_met = can_act && actions[step->action](current);
    script_runner->has_begun = !is_met;
    if (is_met) {
        fprintf(script_runner->desc.transcript, "ok %d: %s\n", step->line, step->source);
        fflush(script_runner->desc.transcript);
        script_runner->met++;
    } else if (script_runner->now - script_runner->began_at > step->duration + step->patience) {
        run_out_of_patience(current, client);
    }
}

Micros script_runner_step(ScriptRunner *script_runner, Micros now) {
    const Script *script = script_runner->desc.script;
    script_runner->now = now;
    update_script_players(script_runner);
    if (script_runner->met == script->step_count || script_runner->failure.text[0]) {
        return NEVER;
    }
    perform(script_runner, &script->steps[script_runner->met]);
    return script_runner->failure.text[0] ? NEVER : now + STEP_PERIOD;
}

bool script_runner_outcome(const ScriptRunner *script_runner, Problem *problem) {
    const Script *script = script_runner->desc.script;
    if (script_runner->met == script->step_count) {
        return true;
    }
    const ScriptLine *step = &script->steps[script_runner->met];
    return problem_set(problem, "%s, line %d: `%.160s`: %s", script->name.text, step->line, step->source,
                       script_runner->failure.text[0] ? script_runner->failure.text : "stopped by a signal");
}
