/* Carries out a script's lines against a server, one at a time. */
#pragma once

#include "client/kit/picture.h"
#include "client/kit/script.h"
#include "client/kit/script_player.h"
#include "client/kit/setup.h"

#define ADMIN_REPLY_LIMIT ((size_t)1 << 20)

/* Why a line was not met. */
typedef struct LineFailure {
    Problem message;
    Problem expected, got; /* Empty if the message says it all. */
} LineFailure;

typedef struct ScriptRunner {
    const Setup *setup;
    const ScriptRoster *roster;
    Sim *sim;
    Micros began_at;
    ScriptPlayer *players[SCRIPT_PLAYERS_MAX]; /* Each is NULL until a line first joins them. */
    bool expects_disconnects;    /* Otherwise a connection that ends fails the line under way. */
    const Rules *required_rules; /* Of the mode that the script asks for, or NULL. */
    Picture picture;

    SimClient *admin; /* Connected when it is first needed. */
    char *reply;      /* To the latest admin's command, or NULL. */
    size_t reply_size;
    size_t replies_due;

    const char *recording_stem; /* NULL unless each server that starts records to STEM.rec, STEM-2.rec... */
    int servers_started;
    Path recording; /* The latest of those. */
} ScriptRunner;

/* Borrows all three. The roster may grow between lines. */
ScriptRunner *script_runner_create(const Setup *setup, const ScriptRoster *roster, const char *recording_stem,
                                   Problem *problem);

/* Whoever is still there leaves. Fails if a local server could not store something. */
bool script_runner_destroy(ScriptRunner *runner, Problem *problem);

/* Runs the Sim until the line is met, or cannot be. */
bool script_runner_perform(ScriptRunner *runner, const ScriptLine *line, LineFailure *failure);

/* Stops a local server, and starts it again. */
bool script_runner_restart_server(ScriptRunner *runner, Problem *problem);

/* Replaces a local server that nobody has used with one of this mode. */
bool script_runner_replace_server(ScriptRunner *runner, Mode mode, Problem *problem);

/* Since the runner began, to the millisecond. */
double script_runner_seconds(const ScriptRunner *runner, Micros moment);
