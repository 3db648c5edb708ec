#include "client/kit/script_runner.h"

#include "client/kit/script_actions.h"

#include <math.h>

/* Returns NULL if nothing is to be recorded. */
static const char *next_recording(ScriptRunner *runner) {
    if (!runner->recording_stem) {
        return NULL;
    }
    char suffix[32] = ".rec";
    if (++runner->servers_started > 1) {
        snprintf(suffix, sizeof suffix, "-%d.rec", runner->servers_started);
    }
    runner->recording = path_with_suffix(runner->recording_stem, suffix);
    /* Otherwise the server would keep an earlier failure's, and choose another name. */
    remove(runner->recording.text);
    return runner->recording.text;
}

ScriptRunner *script_runner_create(const Setup *setup, const ScriptRoster *roster, const char *recording_stem,
                                   Problem *problem) {
    ScriptRunner *runner = allocate(1, sizeof *runner);
    runner->setup = setup;
    runner->roster = roster;
    runner->recording_stem = recording_stem;
    runner->sim = setup_open(setup, next_recording(runner), problem);
    if (!runner->sim) {
        free(runner);
        return NULL;
    }
    runner->began_at = runner->sim->now;
    return runner;
}

bool script_runner_destroy(ScriptRunner *runner, Problem *problem) {
    bool is_stored = sim_close(runner->sim, problem);
    for (size_t i = 0; i < SCRIPT_PLAYERS_MAX; i++) {
        free(runner->players[i]);
    }
    picture_free(&runner->picture);
    free(runner->reply);
    free(runner);
    return is_stored;
}

static bool start_server(ScriptRunner *runner, Problem *problem) {
    ServerOptions *options = &runner->sim->options;
    const char *recording = next_recording(runner);
    if (recording) {
        text_copy(options->record, sizeof options->record, recording);
    }
    return sim_server_start(runner->sim, problem);
}

bool script_runner_restart_server(ScriptRunner *runner, Problem *problem) {
    Sim *sim = runner->sim;
    if (sim->server && !sim_server_stop(sim, problem)) {
        return false;
    }
    /* The maze that was saved goes on, even if a new round has changed it. */
    sim->options.seed_given = false;
    return start_server(runner, problem);
}

bool script_runner_replace_server(ScriptRunner *runner, Mode mode, Problem *problem) {
    Sim *sim = runner->sim;
    if (sim->server && !sim_server_stop(sim, problem)) {
        return false;
    }
    if (sim->memory) {
        server_memory_destroy(sim->memory);
        sim->memory = server_memory_create();
    }
    sim->options.mode = (int)mode;
    sim->options.mode_given = true;
    runner->servers_started = 0;
    return start_server(runner, problem);
}

double script_runner_seconds(const ScriptRunner *runner, Micros moment) {
    return round((double)(moment - runner->began_at) / MILLISECOND) / 1000;
}

static void explain_disconnect(const ScriptRunner *runner, int index, LineFailure *failure) {
    Problem cause;
    server_target_explain(&runner->sim->target, sim_state(runner->players[index]->client), &cause);
    problem_set(&failure->message, "%s is not connected. %s", runner->roster->names[index], cause.text);
}

/* A player whose connection was not meant to end, or NOBODY. */
static int find_lost_player(const ScriptRunner *runner) {
    for (int i = 0; i < (int)runner->roster->count; i++) {
        const ScriptPlayer *player = runner->players[i];
        if (player && player->must_stay && sim_state(player->client)->phase == CLIENT_ENDED) {
            return i;
        }
    }
    return NOBODY;
}

static void explain_timeout(const ScriptRunner *runner, const ScriptLine *line, LineFailure *failure) {
    const ScriptPlayer *player = line->player == NOBODY ? NULL : runner->players[line->player];
    SimClient *client = player ? player->client : NULL;
    if (client && sim_state(client)->phase == CLIENT_ENDED) {
        explain_disconnect(runner, line->player, failure);
        return;
    }
    const char *hint = !client                                       ? ""
                       : !sim_is_joined(client)                      ? ", and the player is not connected"
                       : sim_view(client)->status.life != LIFE_ALIVE ? ", and the player is not alive"
                                                                     : "";
    problem_set(&failure->message, "not met within %g s%s", (double)line->timeout / SECOND, hint);
}

bool script_runner_perform(ScriptRunner *runner, const ScriptLine *line, LineFailure *failure) {
    *failure = (LineFailure){0};
    runner->expects_disconnects |= script_line_is_command(line);
    for (size_t i = 0; i < runner->roster->count; i++) {
        ScriptPlayer *player = runner->players[i];
        if (player) {
            player->must_stay =
                player->client && !runner->expects_disconnects && player->link.loss_percent < 100;
        }
    }
    bool is_met = script_action_perform(runner, line, failure);
    int lost = find_lost_player(runner);
    if (runner->sim->has_signal && !is_met) {
        *failure = (LineFailure){.message = {"stopped by a signal"}};
    } else if (lost != NOBODY) {
        explain_disconnect(runner, lost, failure);
    } else if (!is_met && !failure->message.text[0]) {
        explain_timeout(runner, line, failure);
    }
    return is_met && lost == NOBODY;
}
