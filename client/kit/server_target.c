#include "client/kit/server_target.h"

#include "common/net/control.h"

#define ASKING_PERIOD (100 * MILLISECOND)

/* Any server gives a cookie or a refusal, whereas a private one tells only its neighbours its status. */
static bool answers(const UdpSocket *asker, const AddressList *addresses, Descriptor signals) {
    uint8_t request[CONTROL_STATUS_SIZE];
    size_t size =
        control_write((ControlHeader){CONTROL_COOKIE_REQUEST, .version = PROTOCOL_VERSION}, request);
    for (size_t i = 0; i < addresses->count; i++) {
        udp_socket_send(asker, (UdpPath){.remote = addresses->addresses[i]}, request, size);
    }
    descriptor_wait((Descriptor[]){signals, asker->descriptor}, 2, clock_now() + ASKING_PERIOD);
    UdpDatagram reply;
    ControlHeader control;
    return udp_socket_receive(asker, &reply, 1) == 1 && control_read(reply.bytes, reply.size, &control) &&
           control.kind != CONTROL_COOKIE_REQUEST;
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
    UdpSocket asker;
    if (!udp_socket_open(&asker, &(UdpSocketDesc){0}, problem)) {
        return false;
    }
    bool is_up, is_stopped;
    do {
        is_up = answers(&asker, &target->addresses, signals);
        is_stopped = descriptor_wait(&signals, 1, 0);
    } while (!is_up && !is_stopped && clock_now() < deadline);
    udp_socket_close(&asker);
    if (is_stopped) {
        return problem_set(problem, "stopped by a signal while waiting for the server");
    }
    return is_up || problem_set(problem, "%s, UDP port %u: no server answered within %g s",
                                target->destination.ways[0].host, target->destination.ways[0].port,
                                (double)timeout / SECOND);
}

bool server_target_explain(const ServerTarget *target, const ClientState *state, Problem *problem) {
    bool is_about_password = state->disconnect_reason == DISCONNECT_PASSWORD_NEEDED ||
                             state->disconnect_reason == DISCONNECT_WRONG_PASSWORD;
    Problem where = {"The local server"};
    if (target->destination.way_count > 0) {
        problem_set(&where, "%s, UDP port %u", target->destination.ways[0].host,
                    target->destination.ways[0].port);
    }
    return problem_set(problem, "%s: %s%s", where.text, client_explain_disconnect_reason(state).text,
                       is_about_password ? " Give it with --password-file." : "");
}
