#include "client/admin/exchange.h"

#include "client/core/client.h"
#include "common/base/util.h"
#include "common/net/pins.h"
#include "common/net/udp_transport.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#define ANSWER_LIMIT ((size_t)1 << 20)

/* A large backup on a slow disk takes longest. A server that has gone is noticed much sooner. */
#define ANSWER_TIMEOUT (600 * SECOND)
#define LONGEST_WAIT (50 * MILLISECOND)

typedef struct AdminExchange {
    const Credentials *credentials;
    Transport *transport;
    Client *client;
} AdminExchange;

/* Returns false once the connection has ended. */
static bool turn(const AdminExchange *exchange) {
    Micros wait = CLAMP(client_deadline(exchange->client) - clock_now(), 0, LONGEST_WAIT);
    poll(&(struct pollfd){transport_descriptor(exchange->transport), POLLIN, 0}, 1,
         (int)(wait / MILLISECOND) + 1);
    client_update(exchange->client, clock_now(), (Controls){0});
    return client_state(exchange->client)->phase != CLIENT_ENDED;
}

static bool explain_end(const AdminExchange *exchange, Problem *problem) {
    const Credentials *credentials = exchange->credentials;
    DestinationText where = destination_text(&credentials->destination);
    DisconnectReason disconnect_reason = client_state(exchange->client)->disconnect_reason;
    /* An admin is asked for no password, and is let in from anywhere. */
    if (disconnect_reason == DISCONNECT_NOT_ADMIN || disconnect_reason == DISCONNECT_PASSWORD_NEEDED ||
        disconnect_reason == DISCONNECT_PRIVATE) {
        return problem_set(problem,
                           "your key is not an admin's at %s; on its machine, run: gloam-admin grant %s",
                           where.text, public_key_fingerprint(&credentials->key.public_key).text);
    }
    return problem_set(problem, "UDP %s: %s", where.text, disconnect_reason_explanation(disconnect_reason));
}

static bool join(const AdminExchange *exchange, Problem *problem) {
    const ClientState *state = client_state(exchange->client);
    while (state->phase == CLIENT_CONNECTING && turn(exchange)) {
    }
    if (state->phase != CLIENT_JOINED) {
        return explain_end(exchange, problem);
    }
    /* It has been checked against the pin, or against an invitation, which outranks the pin. */
    const Credentials *credentials = exchange->credentials;
    return !credentials->pins.text[0] ||
           pins_replace(credentials->pins.text, &credentials->destination, state->server, problem);
}

static bool collect(const AdminExchange *exchange, char *answer, bool *failed, Problem *problem) {
    size_t size = 0;
    Micros deadline = clock_now() + ANSWER_TIMEOUT;
    for (bool is_open = true; is_open;) {
        if (clock_now() >= deadline) {
            return problem_set(problem, "the server has not answered; see its log");
        }
        is_open = turn(exchange);
        for (ServerMessage message; client_next_message(exchange->client, &message);) {
            if (message.kind != MESSAGE_REPLY) {
                continue;
            }
            size_t length = strlen(message.reply.text);
            if (size + length >= ANSWER_LIMIT) {
                return problem_set(problem, "the server's answer is larger than any that Gloam gives");
            }
            memcpy(answer + size, message.reply.text, length + 1);
            size += length;
            *failed = message.reply.failed;
            if (message.reply.is_last) {
                return true;
            }
        }
    }
    return explain_end(exchange, problem);
}

char *exchange_run(const Credentials *credentials, const AdminCommand *command, bool *failed,
                   Problem *problem) {
    AdminExchange exchange = {credentials, udp_transport_client((Impairment){0}, 0, problem), NULL};
    if (!exchange.transport) {
        return NULL;
    }
    exchange.client = client_create(&(ClientDesc){.transport = exchange.transport,
                                                  .address = credentials->address,
                                                  .key = credentials->key,
                                                  .server = credentials->destination.server,
                                                  .hello.role = ROLE_ADMIN},
                                    clock_now());
    char *answer = allocate(ANSWER_LIMIT, 1);
    bool answered = join(&exchange, problem);
    if (answered) {
        client_request(exchange.client, (Request){.kind = REQUEST_COMMAND, .command = *command});
        client_update(exchange.client, clock_now(), (Controls){0});
        answered = collect(&exchange, answer, failed, problem);
    }
    client_leave(exchange.client, clock_now());
    client_destroy(exchange.client);
    transport_destroy(exchange.transport);
    if (!answered) {
        free(answer);
    }
    return answered ? answer : NULL;
}
