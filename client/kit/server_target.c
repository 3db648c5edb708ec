#include "client/kit/server_target.h"

#include "common/net/endpoint.h"
#include "common/net/relay_message.h"

#define ASKING_PERIOD (100 * MILLISECOND)
#define REPLIES_PER_TURN 32

/* Any server gives a cookie or a refusal, whereas a private one tells only its neighbours its status. */
static bool answers(Endpoint *asker, Route *routes, size_t count, Descriptor signals) {
    uint8_t request[CONTROL_STATUS_SIZE];
    size_t size =
        control_write((ControlHeader){CONTROL_COOKIE_REQUEST, .version = PROTOCOL_VERSION}, request);
    for (size_t i = 0; i < count; i++) {
        endpoint_send(asker, &routes[i], request, size, 0);
    }
    endpoint_flush(asker, 0);
    descriptor_wait((Descriptor[]){signals, endpoint_socket(asker)->descriptor}, 2,
                    clock_now() + ASKING_PERIOD);
    endpoint_allow(asker, REPLIES_PER_TURN);
    for (Incoming reply; endpoint_next(asker, 0, &reply);) {
        ControlHeader control;
        if (control_read(reply.bytes, reply.size, &control) && control.kind != CONTROL_COOKIE_REQUEST) {
            return true;
        }
        RelayMessage message;
        if (!relay_message_read(reply.bytes, reply.size, &message)) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            if (routes[i].pass == message.token && message.kind == RELAY_REFUSED) {
                return true;
            }
            routes[i].pass = routes[i].pass == message.token ? message.grant : routes[i].pass;
        }
    }
    return false;
}

bool server_target_find(ServerTarget *target, Micros timeout, Descriptor signals, Problem *problem) {
    Micros deadline = clock_now() + timeout;
    while (!destination_resolve(&target->destination, &target->addresses, problem)) {
        if (clock_now() >= deadline || descriptor_wait(&signals, 1, clock_now() + ASKING_PERIOD)) {
            return false;
        }
    }
    if (timeout == 0) {
        return true;
    }
    Traffic traffic = {0};
    uint64_t errors = 0;
    Endpoint *asker = endpoint_open(&(EndpointDesc){.traffic = &traffic, .errors = &errors}, problem);
    if (!asker) {
        return false;
    }
    Route routes[ADDRESS_LIST_LIMIT];
    for (size_t i = 0; i < target->addresses.count; i++) {
        routes[i] = route_from_list(&target->addresses, i);
    }
    bool is_up, is_stopped;
    do {
        is_up = answers(asker, routes, target->addresses.count, signals);
        is_stopped = descriptor_wait(&signals, 1, 0);
    } while (!is_up && !is_stopped && clock_now() < deadline);
    endpoint_close(asker);
    if (is_stopped) {
        return problem_set(problem, "stopped by a signal while waiting for the server");
    }
    return is_up || problem_set(problem, "%s, UDP port %u: no server answered within %g s",
                                target->destination.ways[0].host, way_port(&target->destination.ways[0]),
                                (double)timeout / SECOND);
}

bool server_target_explain(const ServerTarget *target, const ClientState *state, Problem *problem) {
    bool is_about_password = state->disconnect_reason == DISCONNECT_PASSWORD_NEEDED ||
                             state->disconnect_reason == DISCONNECT_WRONG_PASSWORD;
    Problem where = {"The local server"};
    if (target->destination.way_count > 0) {
        problem_set(&where, "%s, UDP port %u", target->destination.ways[0].host,
                    way_port(&target->destination.ways[0]));
    }
    return problem_set(problem, "%s: %s%s", where.text, client_explain_disconnect_reason(state).text,
                       is_about_password ? " Give it with --password-file." : "");
}
