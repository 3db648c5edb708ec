/* What every kind of line needs while it runs. */
#pragma once

#include "client/kit/script_runner.h"

/* A line under way. */
typedef struct ScriptStep {
    ScriptRunner *runner;
    Sim *sim;
    const ScriptLine *line;
    ScriptPlayer *player;
    SimClient *client;
    Micros deadline;
    LineFailure *failure;
} ScriptStep;

/* Sets `is_met` to the condition, which it tests once each time that the Sim has advanced. */
#define AWAIT(step, is_met, condition) SIM_RUN_BY((step)->sim, ((is_met) = (condition)), (step)->deadline)

/* Returns false, as problem_set does. */
bool step_unmet(const ScriptStep *step, const char *expected, const char *got);

/* Each returns false if time ran out, or the run was stopped. */
bool step_await_alive(const ScriptStep *step);
bool step_await_joined(const ScriptStep *step, const SimClient *client);
bool step_pass_time(const ScriptStep *step, Micros duration);

/* Of the other player that the line names. If their every join has failed, it is all zero. */
const Welcome *step_other_welcome(const ScriptStep *step);
