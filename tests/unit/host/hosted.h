/* Scenarios with a data folder and admins. */
#pragma once

#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <string.h>

/* The store's thread runs on the real clock, so the simulated one must not race ahead of it. */
#define AWAIT_DISK(condition)                                                                                \
    do {                                                                                                     \
        for (int turn = 0; turn < 30000 && !(condition); turn++) {                                           \
            clock_sleep(turn < 100 ? 0 : 2 * MILLISECOND);                                                   \
            sim_run_ms(sim, 1);                                                                              \
        }                                                                                                    \
        assert_true(condition);                                                                              \
    } while (0)

static inline void start_in(Sim *sim, const char *folder) {
    sim->options.temporary = false;
    text_copy(sim->options.data_dir, sizeof sim->options.data_dir, folder);
    sim_start_server(sim);
}

static inline SimClient *join_stored(Sim *sim, const SimClientDesc *desc) {
    SimClient *client = sim_connect(sim, desc);
    AWAIT_DISK(sim_state(client)->phase != CLIENT_CONNECTING);
    return client;
}

#define JOIN_STORED(...) join_stored(sim, &(SimClientDesc){__VA_ARGS__})

static inline bool has_replied(const SimClient *client) {
    const ServerMessage *message = sim_message(client, MESSAGE_REPLY);
    return message && message->reply.is_last;
}

/* As the owner would through gloam-admin. Returns the answer's last part, which lasts until the next call. */
static inline const char *command(Sim *sim, const char *line) {
    static Reply reply;
    SimClient *admin = JOIN(.role = ROLE_ADMIN, .key = &sim->owner);
    Request request = {.kind = REQUEST_COMMAND};
    text_copy(request.command.line, COMMAND_SIZE, line);
    client_request(admin->client, request);
    AWAIT_DISK(has_replied(admin));
    reply = sim_message(admin, MESSAGE_REPLY)->reply;
    sim_leave(admin);
    return reply.text;
}
