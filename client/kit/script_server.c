#include "client/kit/script_server.h"

#include "client/kit/sim_actions.h"

#include <string.h>

static bool stage_through(const ScriptStep *step, SimClient *client) {
    Problem refusal;
    RequestResult answer = sim_stage(client, step->line->text, step->deadline, &refusal);
    if (answer == RESULT_REFUSED) {
        problem_set(&step->failure->message, "refused: %s", refusal.text);
    }
    return answer == RESULT_DONE;
}

static bool has_working_link(const ScriptPlayer *player) {
    return player && player->client && sim_is_joined(player->client) && player->link.loss_percent < 100;
}

/* Any connection can give an order about the world. If there is none, a spectator comes and goes. */
static bool stage_world(const ScriptStep *step) {
    for (size_t i = 0; i < step->runner->roster->count; i++) {
        if (has_working_link(step->runner->players[i])) {
            return stage_through(step, step->runner->players[i]->client);
        }
    }
    Problem *problem = &step->failure->message;
    SimClient *spectator =
        sim_open(step->sim, &(SimClientDesc){.name = "gloam-bots", .role = ROLE_SPECTATOR}, problem);
    if (!spectator) {
        return false;
    }
    bool is_staged = step_await_joined(step, spectator) && stage_through(step, spectator);
    if (sim_state(spectator)->phase == CLIENT_ENDED) {
        server_target_explain(&step->sim->target, sim_state(spectator), problem);
    }
    sim_leave(spectator);
    return is_staged;
}

bool script_stage(ScriptStep *step) {
    return step->client ? stage_through(step, step->client) : stage_world(step);
}

static void collect_reply(SimClient *client, const ServerMessage *message) {
    ScriptRunner *runner = client->desc.owner;
    if (message->kind != MESSAGE_REPLY || runner->replies_due == 0) {
        return;
    }
    size_t length = strlen(message->reply.text);
    /* Any but the last that is due answers a line that gave up waiting. */
    if (runner->replies_due == 1 && runner->reply_size + length < ADMIN_REPLY_LIMIT) {
        memcpy(runner->reply + runner->reply_size, message->reply.text, length + 1);
        runner->reply_size += length;
    }
    runner->replies_due -= message->reply.is_last;
}

static void disconnect_admin(ScriptRunner *runner) {
    if (runner->admin) {
        sim_leave(runner->admin);
    }
    runner->admin = NULL;
    runner->replies_due = 0;
}

static bool explain_admin_disconnect(const ScriptStep *step) {
    const SimClient *admin = step->runner->admin;
    const ClientState *state = sim_state(admin);
    DisconnectReason reason = state->disconnect_reason;
    if (reason == DISCONNECT_NOT_ADMIN || reason == DISCONNECT_PASSWORD_NEEDED ||
        reason == DISCONNECT_PRIVATE) {
        return problem_set(
            &step->failure->message,
            "this key is not an admin's; give the server's folder with --data-dir, or start the "
            "server with --admin %s",
            public_key_fingerprint(&admin->key.public_key).text);
    }
    return state->phase == CLIENT_ENDED &&
           server_target_explain(&step->sim->target, state, &step->failure->message);
}

static bool connect_admin(const ScriptStep *step) {
    ScriptRunner *runner = step->runner;
    if (runner->admin && sim_is_joined(runner->admin)) {
        return true;
    }
    disconnect_admin(runner);
    KeyPair key;
    if (setup_admin_key(runner->setup, step->sim, &key, &step->failure->message)) {
        runner->admin = sim_open(
            step->sim,
            &(SimClientDesc){.role = ROLE_ADMIN, .key = &key, .on_message = collect_reply, .owner = runner},
            &step->failure->message);
    }
    return runner->admin && (step_await_joined(step, runner->admin) || explain_admin_disconnect(step));
}

bool script_command(ScriptStep *step) {
    ScriptRunner *runner = step->runner;
    runner->reply = runner->reply ? runner->reply : allocate(ADMIN_REPLY_LIMIT, 1);
    runner->reply[runner->reply_size = 0] = '\0';
    if (!connect_admin(step)) {
        return false;
    }
    Request request = {.kind = REQUEST_COMMAND};
    text_copy(request.command.line, sizeof request.command.line, step->line->text);
    runner->replies_due++;
    client_request(runner->admin->client, request);
    SIM_RUN_BY(step->sim, runner->replies_due == 0 || !sim_is_joined(runner->admin), step->deadline);
    if (runner->replies_due > 0) {
        return explain_admin_disconnect(step);
    }
    bool has_failed = sim_message(runner->admin, MESSAGE_REPLY)->reply.failed;
    if (step->sim->minds_disk) {
        disconnect_admin(runner);
    }
    return !has_failed || problem_set(&step->failure->message, "refused: %s", text_trim(runner->reply));
}

/* A real server's mode is checked as each player joins. */
bool script_require_mode(ScriptStep *step) {
    Problem *problem = &step->failure->message;
    if (step->sim->clients_made > 0) {
        return problem_set(problem, "`server mode` must come before any line that connects");
    }
    Mode mode = (Mode)step->line->amount;
    step->runner->required_rules = mode_rules(mode);
    return !sim_is_local(step->sim) || script_runner_replace_server(step->runner, mode, problem);
}

bool script_restart_server(ScriptStep *step) {
    ScriptRunner *runner = step->runner;
    if (!sim_is_local(step->sim)) {
        return problem_set(&step->failure->message, SCRIPT_RESTART_IS_LOCAL);
    }
    uint64_t resumptions[SCRIPT_PLAYERS_MAX];
    bool returns[SCRIPT_PLAYERS_MAX] = {0};
    for (size_t i = 0; i < runner->roster->count; i++) {
        returns[i] = has_working_link(runner->players[i]);
        resumptions[i] = returns[i] ? sim_state(runner->players[i]->client)->counts.resumptions : 0;
    }
    disconnect_admin(runner);
    bool is_back = script_runner_restart_server(runner, &step->failure->message);
    for (size_t i = 0; is_back && i < SCRIPT_PLAYERS_MAX; i++) {
        if (returns[i]) {
            const ClientState *state = sim_state(runner->players[i]->client);
            AWAIT(step, is_back, state->counts.resumptions > resumptions[i] || state->phase == CLIENT_ENDED);
        }
    }
    return is_back;
}
