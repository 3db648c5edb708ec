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

/* As through gloam-admin. Returns the answer's last part, which lasts until the next call. */
static inline const char *command_as(Sim *sim, const KeyPair *key, const char *line) {
    static Reply reply;
    SimClient *admin = JOIN(.role = ROLE_ADMIN, .key = key);
    Request request = {.kind = REQUEST_COMMAND};
    text_copy(request.command.line, COMMAND_SIZE, line);
    client_request(admin->client, request);
    AWAIT_DISK(has_replied(admin));
    reply = sim_message(admin, MESSAGE_REPLY)->reply;
    sim_leave(admin);
    return reply.text;
}

static inline const char *command(Sim *sim, const char *line) {
    return command_as(sim, &sim->owner, line);
}

static inline const char *about_key(Sim *sim, const char *verb, const KeyPair *key, const char *rest) {
    char line[COMMAND_SIZE];
    snprintf(line, sizeof line, "%s %s %s", verb, public_key_fingerprint(&key->public_key).text, rest);
    return command(sim, line);
}

static inline const char *heard(const SimClient *client) {
    const ServerMessage *message = sim_message(client, MESSAGE_CHAT);
    return message ? message->chat.text : "";
}

/* Returns what the speaker then heard last. */
static inline const char *say(SimClient *client, const char *text) {
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, CHAT_SIZE, text);
    client_request(client->client, request);
    sim_run_ms(client->sim, 200);
    return heard(client);
}

static inline void restart(Sim *sim) {
    sim_stop_server(sim);
    sim_start_server(sim);
}

static inline DisconnectReason fate_of(Sim *sim, const SimClientDesc *desc) {
    SimClient *client = join_stored(sim, desc);
    DisconnectReason disconnect_reason = sim_state(client)->disconnect_reason;
    sim_leave(client);
    sim_run_ms(sim, 100);
    return disconnect_reason;
}

#define FATE_OF(...) fate_of(sim, &(SimClientDesc){__VA_ARGS__})
