/* Plays a script against a server, one line after another. */
#pragma once

#include "client/kit/script.h"
#include "client/kit/server_target.h"

#include <stdio.h>

typedef struct ScriptRunnerDesc {
    const Script *script; /* Borrowed. */
    ServerTarget server_target;
    const char *party; /* For a join that names none. Borrowed. */
    uint64_t seed;
    FILE *transcript; /* Gets each line as it is met. */
} ScriptRunnerDesc;

typedef struct ScriptRunner ScriptRunner;

ScriptRunner *script_runner_create(const ScriptRunnerDesc *desc);

/* Whoever is still there leaves. */
void script_runner_destroy(ScriptRunner *script_runner, Micros now);

/* Returns when to call again, or NEVER once the script has ended or failed. */
Micros script_runner_step(ScriptRunner *script_runner, Micros now);

/* Whether every line was met. If not, names the one that was not, and why. */
bool script_runner_outcome(const ScriptRunner *script_runner, Problem *problem);
