#include "client/kit/script_step.h"

#include "client/kit/sim_actions.h"

bool step_unmet(const ScriptStep *step, const char *expected, const char *got) {
    problem_set(&step->failure->expected, "%s", expected);
    return problem_set(&step->failure->got, "%s", got);
}

bool step_await_alive(const ScriptStep *step) {
    bool is_alive;
    AWAIT(step, is_alive, sim_is_alive(step->client));
    return is_alive;
}

bool step_await_joined(const ScriptStep *step, const SimClient *client) {
    SIM_RUN_BY(step->sim, sim_is_joined(client) || sim_state(client)->phase == CLIENT_ENDED, step->deadline);
    return sim_is_joined(client);
}

bool step_pass_time(const ScriptStep *step, Micros duration) {
    SIM_RUN_BY(step->sim, false, step->sim->now + duration);
    return !step->sim->is_stopped;
}

const Welcome *step_other_welcome(const ScriptStep *step) {
    static const Welcome none;
    const ScriptPlayer *other = step->runner->players[step->line->other];
    return other ? &other->welcome : &none;
}
