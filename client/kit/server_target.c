#include "client/kit/server_target.h"

#include "common/net/status_query.h"

#define ASKING_PERIOD (100 * MILLISECOND)
#define LISTENING_PERIOD (5 * MILLISECOND)

static bool answers(StatusQuery *query, Address address, Descriptor signals) {
    status_query_ask(query, address, clock_now());
    for (Micros end = clock_now() + ASKING_PERIOD;
         clock_now() < end && !descriptor_wait(&signals, 1, clock_now() + LISTENING_PERIOD);) {
        if (status_query_next(query, clock_now(), &(StatusReply){0})) {
            return true;
        }
    }
    return false;
}

bool server_target_find(ServerTarget *target, Micros timeout, Descriptor signals, Problem *problem) {
    Micros deadline = clock_now() + timeout;
    while (!destination_resolve(&target->destination, &target->address, problem)) {
        if (clock_now() >= deadline || descriptor_wait(&signals, 1, clock_now() + ASKING_PERIOD)) {
            return false;
        }
    }
    if (timeout == 0) {
        return true;
    }
    StatusQuery *query = status_query_create(problem);
    if (!query) {
        return false;
    }
    bool is_up, is_stopped;
    do {
        is_up = answers(query, target->address, signals);
        is_stopped = descriptor_wait(&signals, 1, 0);
    } while (!is_up && !is_stopped && clock_now() < deadline);
    status_query_destroy(query);
    if (is_stopped) {
        return problem_set(problem, "stopped by a signal while waiting for the server");
    }
    return is_up || problem_set(problem, "%s, UDP port %u: no server answered within %g s",
                                target->destination.host, target->destination.port, (double)timeout / SECOND);
}

bool server_target_explain(const ServerTarget *target, const ClientState *state, Problem *problem) {
    bool is_about_password = state->disconnect_reason == DISCONNECT_PASSWORD_NEEDED ||
                             state->disconnect_reason == DISCONNECT_WRONG_PASSWORD;
    Problem where = {"The local server"};
    if (target->destination.host[0]) {
        problem_set(&where, "%s, UDP port %u", target->destination.host, target->destination.port);
    }
    return problem_set(problem, "%s: %s%s", where.text, client_explain_disconnect_reason(state).text,
                       is_about_password ? " Give it with --password-file." : "");
}
