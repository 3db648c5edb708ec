#include "client/kit/server_target.h"

#include "common/net/udp_transport.h"

/* Sockets are not watched, so a handshake and a delay line advance only when their client is updated. */
#define QUICKEST_POLL (4 * MILLISECOND)
#define POLL_PER_GUEST ((Micros)60)

bool bot_connection_open(BotConnection *connection, const ServerTarget *server_target, KeyPair key,
                         Hello hello, uint64_t seed, Micros now, Problem *problem) {
    connection->transport = udp_transport_client(server_target->impairment, seed, problem);
    if (!connection->transport) {
        return false;
    }
    connection->client = client_create(&(ClientDesc){.transport = connection->transport,
                                                     .address = server_target->address,
                                                     .key = key,
                                                     .server = server_target->destination.server,
                                                     .password = server_target->password,
                                                     .hello = hello},
                                       now);
    return true;
}

void bot_connection_close(BotConnection *connection, Micros now) {
    if (connection->client) {
        client_leave(connection->client, now);
        client_destroy(connection->client);
        transport_destroy(connection->transport);
    }
    *connection = (BotConnection){0};
}

Micros bot_connection_deadline(const BotConnection *connection, const ServerTarget *server_target,
                               size_t connections, Micros now) {
    ClientPhase phase = client_state(connection->client)->phase;
    Micros due = client_deadline(connection->client);
    if (phase == CLIENT_CONNECTING) {
        return MIN(due, now + QUICKEST_POLL);
    }
    bool is_delayed = server_target->impairment.lag_ms > 0 || server_target->impairment.jitter_ms > 0;
    Micros poll = MAX(QUICKEST_POLL, (Micros)connections * POLL_PER_GUEST);
    return phase == CLIENT_RECONNECTING || (phase == CLIENT_JOINED && is_delayed) ? MIN(due, now + poll)
                                                                                  : due;
}

bool server_target_explain(const ServerTarget *server_target, const ClientState *state, Problem *problem) {
    bool is_about_password = state->disconnect_reason == DISCONNECT_PASSWORD_NEEDED ||
                             state->disconnect_reason == DISCONNECT_WRONG_PASSWORD;
    return problem_set(problem, "%s, UDP port %u: %s%s", server_target->destination.host,
                       server_target->destination.port, client_explain_disconnect_reason(state).text,
                       is_about_password ? " Give it with --password-file." : "");
}
