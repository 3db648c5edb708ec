#include "client/admin/exchange.h"

#include "client/core/client.h"
#include "common/base/util.h"
#include "common/net/pins.h"

#include <stdlib.h>
#include <string.h>

#define ANSWER_LIMIT ((size_t)1 << 20)

/* A large backup on a slow disk takes longest. A server that has gone is noticed much sooner. */
#define ANSWER_TIMEOUT (600 * SECOND)
#define LONGEST_WAIT (50 * MILLISECOND)

/* Returns false once the connection has ended. */
static bool await_update(Client *client) {
    Descriptor socket = transport_descriptor(client_transport(client));
    Micros latest = clock_now() + LONGEST_WAIT;
    descriptor_wait(&socket, 1, MIN(client_deadline(client), latest) + MILLISECOND);
    client_update(client, clock_now(), (Controls){0});
    return client_state(client)->phase != CLIENT_ENDED;
}

static bool explain_end(Client *client, const Credentials *credentials, Problem *problem) {
    DestinationText where = destination_text(&credentials->destination);
    DisconnectReason reason = client_state(client)->disconnect_reason;
    /* An admin is asked for no password, and is let in from anywhere. */
    if (reason == DISCONNECT_NOT_ADMIN || reason == DISCONNECT_PASSWORD_NEEDED ||
        reason == DISCONNECT_PRIVATE) {
        return problem_set(problem,
                           "your key is not an admin's at %s; on its machine, run: gloam-admin grant %s",
                           where.text, public_key_fingerprint(&credentials->key.public_key).text);
    }
    return problem_set(problem, "UDP %s: %s", where.text, disconnect_reason_explanation(reason));
}

static bool join(Client *client, const Credentials *credentials, Problem *problem) {
    const ClientState *state = client_state(client);
    while (state->phase == CLIENT_CONNECTING && await_update(client)) {
    }
    if (state->phase != CLIENT_JOINED) {
        return explain_end(client, credentials, problem);
    }
    /* It has been checked against the pin, or against an invitation, which outranks the pin. */
    return !credentials->pins.text[0] ||
           pins_replace(credentials->pins.text, &credentials->destination.ways[state->way], state->server,
                        problem);
}

static bool collect(Client *client, const Credentials *credentials, char *answer, bool *failed,
                    Problem *problem) {
    size_t size = 0;
    Micros deadline = clock_now() + ANSWER_TIMEOUT;
    for (bool is_open = true; is_open;) {
        if (clock_now() >= deadline) {
            return problem_set(problem, "the server has not answered; see its log");
        }
        is_open = await_update(client);
        for (ServerMessage message; client_next_message(client, &message);) {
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
    return explain_end(client, credentials, problem);
}

char *exchange_run(const Credentials *credentials, const AdminCommand *command, bool *failed,
                   Problem *problem) {
    Client *client = client_open(&(ClientDesc){.destination = &credentials->destination,
                                               .addresses = &credentials->addresses,
                                               .key = credentials->key,
                                               .server = credentials->destination.server,
                                               .hello.role = ROLE_ADMIN},
                                 clock_now(), problem);
    if (!client) {
        return NULL;
    }
    char *answer = allocate(ANSWER_LIMIT, 1);
    bool answered = join(client, credentials, problem);
    if (answered) {
        client_request(client, (Request){.kind = REQUEST_COMMAND, .command = *command});
        client_update(client, clock_now(), (Controls){0});
        answered = collect(client, credentials, answer, failed, problem);
    }
    client_close(client, clock_now());
    if (!answered) {
        free(answer);
    }
    return answered ? answer : NULL;
}
