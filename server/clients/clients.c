#include "server/clients/clients.h"

#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/idling.h"
#include "server/clients/runs.h"

#include <assert.h>

/* A player who is silent this long is taken out of the world. Others have a handshake's worth of grace. */
#define PLAYER_SILENCE (3 * SECOND)
#define OTHER_SILENCE (10 * SECOND)

static void forget(Server *server, RemoteClient *client, DisconnectReason reason) {
    admission_release(server, client, reason);
    server->counts.disconnects[reason]++;
    server->slots[client->slot] = NULL;
    list_remove(&server->clients, client);
    snapshot_history_clear(&client->history);
    free(client->stored);
    free(client->still);
    free(client);
}

void clients_close(Server *server, RemoteClient *client, DisconnectReason reason) {
    listener_close(server->listener, client->slot, reason);
    forget(server, client, reason);
}

static void open_client(Server *server, const ListenerEvent *event) {
    RemoteClient *client = allocate(1, sizeof *client);
    client->slot = event->slot;
    client->ticket = ++server->counts.connections * PLAYER_SLOTS + event->slot;
    client->key = event->key;
    client->owner = clients_owner_of(&event->key);
    client->origin = event->origin;
    client->proof = event->proof;
    client->game = server->worlds->common;
    client->last_heard = server->now;
    server->slots[event->slot] = client;
    list_add(&server->clients, client);
    admission_screen(server, client);
}

/* Returns whether it is an admin's command. */
static bool take_message(Server *server, RemoteClient *client, const ListenerEvent *event, Request *request) {
    Wire wire = wire_reader(event->bytes, event->size);
    /* Only saying hello stops the clock for a client that has not said it. */
    if (client->stage != STAGE_GREETING || event->channel == CHANNEL_RELIABLE) {
        client->last_heard = server->now;
    }
    if (event->channel == CHANNEL_FAST) {
        InputPacket packet = {0};
        wire_input_packet(&wire, &packet, worlds_tick(server->worlds));
        if (wire_finish(&wire)) {
            input_queue_put(&client->inputs, &packet, worlds_tick(server->worlds));
            return false;
        }
    } else {
        *request = (Request){0};
        wire_request(&wire, request);
        if (wire_finish(&wire) && (request->kind == REQUEST_HELLO) == (client->stage == STAGE_GREETING)) {
            return clients_answer(server, client, request);
        }
    }
    clients_close(server, client, DISCONNECT_BAD_MESSAGE);
    return false;
}

RemoteClient *clients_receive(Server *server, Request *request) {
    for (ListenerEvent event; listener_next(server->listener, &event);) {
        RemoteClient *client = server->slots[event.slot];
        if (event.kind == LISTENER_OPENED && server->is_stopping) {
            listener_close(server->listener, event.slot, DISCONNECT_SERVER_STOPPING);
        } else if (event.kind == LISTENER_OPENED) {
            open_client(server, &event);
        } else if (event.kind == LISTENER_CLOSED) {
            forget(server, client, event.disconnect_reason);
        } else if (!server->is_stopping && take_message(server, client, &event, request)) {
            return client;
        }
    }
    return NULL;
}

void clients_drop_lapsed(Server *server) {
    for (size_t i = server->clients.count; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        if (server->now - client->last_heard >= (client->player ? PLAYER_SILENCE : OTHER_SILENCE)) {
            clients_close(server, client, DISCONNECT_SILENCE);
        } else if (idling_is_over_limit(server, client)) {
            clients_close(server, client, DISCONNECT_IDLE);
        } else if (client->is_exempt && client->stage != STAGE_ADMIN) {
            admission_screen(server, client);
        }
    }
}

void clients_take_answer(Server *server, const StoreAnswer *answer) {
    RemoteClient *client = clients_find(server, answer->ticket);
    if (client && answer->kind == STORE_FOUND_PLAYER) {
        admission_enter(server, client, answer);
    } else if (client && !answer->failed) {
        runs_show_scores(server, client, &answer->scores);
    }
}

void clients_apply(Server *server, const GameCommand *command) {
    bool applied = worlds_apply(server->worlds, command);
    assert(applied);
    GameEvents events = worlds_take_events(server->worlds);
    recorder_note_command(server->recorder, command, events);
    broadcast_events(server, events);
}

void clients_step(Server *server) {
    for (size_t i = 0; i < server->clients.count; i++) {
        RemoteClient *client = server->clients.items[i];
        GameCommand command = {.kind = COMMAND_INPUT, .slot = client->slot};
        if (client->player &&
            input_queue_get(&client->inputs, worlds_tick(server->worlds) + 1, &command.input)) {
            if (!input_equal(client->player->input, command.input)) {
                idling_note_activity(server, client);
            }
            clients_apply(server, &command);
        }
    }
    worlds_step(server->worlds);
    GameEvents events = worlds_take_events(server->worlds);
    recorder_note_step(server->recorder, events);
    broadcast_events(server, events);
}

RemoteClient *clients_find(const Server *server, uint64_t ticket) {
    RemoteClient *client = server->slots[ticket % PLAYER_SLOTS];
    return client && client->ticket == ticket ? client : NULL;
}

void clients_send(Server *server, const RemoteClient *client, ServerMessage *message) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_server_message(&wire, message);
    size_t size = wire_finish(&wire);
    assert(size > 0);
    listener_send(server->listener, client->slot, CHANNEL_RELIABLE, bytes, size);
}
