#include "server/clients/clients.h"

#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/requests.h"
#include "server/game/save.h"

#include <assert.h>

/* A player who is silent this long is taken out of the world. Others have a handshake's worth of grace. */
#define PLAYER_SILENCE (3 * SECOND)
#define OTHER_SILENCE (10 * SECOND)

#define SILENCE_CHECK_PERIOD (100 * MILLISECOND)

void clients_stop(Clients *clients) {
    clients->is_stopping = true;
    while (clients->connections.count > 0) {
        clients_close(clients, clients->connections.items[clients->connections.count - 1],
                      DISCONNECT_SERVER_STOPPING);
    }
    list_free(&clients->connections);
    list_free(&clients->spectators);
    list_free(&clients->reservations);
    id_map_free(&clients->seat_by_key);
    id_map_free(&clients->seat_by_name);
    entity_index_free(&clients->entity_index);
}

static void forget(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason) {
    admission_release(clients, connection, disconnect_reason);
    clients->counts.disconnects[disconnect_reason]++;
    clients->slots[connection->slot] = NULL;
    list_remove(&clients->connections, connection);
    snapshot_history_clear(&connection->history);
    free(connection->stored);
    free(connection);
}

void clients_close(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason) {
    listener_close(clients->listener, connection->slot, disconnect_reason);
    forget(clients, connection, disconnect_reason);
}

static void open_connection(Clients *clients, const ListenerEvent *event) {
    RemoteClient *connection = allocate(1, sizeof *connection);
    connection->slot = event->slot;
    connection->ticket = ++clients->opened * PLAYER_SLOTS + event->slot;
    connection->key = event->key;
    connection->address = event->address;
    connection->proof = event->proof;
    connection->last_heard = clients->now;
    clients->slots[event->slot] = connection;
    list_add(&clients->connections, connection);
    admission_screen(clients, connection);
}

static void take_message(Clients *clients, RemoteClient *connection, const ListenerEvent *event) {
    Wire wire = wire_reader(event->bytes, event->size);
    /* Only saying hello stops the clock for a connection that has not said it. */
    if (connection->stage != STAGE_GREETING || event->channel == CHANNEL_RELIABLE) {
        connection->last_heard = clients->now;
    }
    if (event->channel == CHANNEL_FAST) {
        InputPacket packet = {0};
        wire_input_packet(&wire, &packet, game_tick(clients->game));
        if (wire_finish(&wire)) {
            input_queue_put(&connection->inputs, &packet, game_tick(clients->game));
            return;
        }
    } else {
        Request request = {0};
        wire_request(&wire, &request);
        if (wire_finish(&wire) && (request.kind == REQUEST_HELLO) == (connection->stage == STAGE_GREETING)) {
            requests_handle(clients, connection, &request);
            return;
        }
    }
    clients_close(clients, connection, DISCONNECT_BAD_MESSAGE);
}

static void drop_the_lapsed(Clients *clients) {
    for (size_t i = clients->connections.count; i-- > 0;) {
        RemoteClient *connection = clients->connections.items[i];
        if (clients->now - connection->last_heard >= (connection->player ? PLAYER_SILENCE : OTHER_SILENCE)) {
            clients_close(clients, connection, DISCONNECT_SILENCE);
        } else if (connection->is_exempt && connection->stage != STAGE_ADMIN) {
            admission_screen(clients, connection);
        }
    }
}

void clients_receive(Clients *clients, Micros now) {
    bool checks_silence = now / SILENCE_CHECK_PERIOD != clients->now / SILENCE_CHECK_PERIOD;
    clients->now = now;
    listener_receive(clients->listener, now);
    for (ListenerEvent event; listener_next(clients->listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            open_connection(clients, &event);
        } else if (event.kind == LISTENER_MESSAGE) {
            take_message(clients, clients->slots[event.slot], &event);
        } else {
            forget(clients, clients->slots[event.slot], event.disconnect_reason);
        }
    }
    if (checks_silence) {
        drop_the_lapsed(clients);
    }
}

void clients_take_answer(Clients *clients, const StoreAnswer *answer) {
    RemoteClient *connection = clients_find(clients, answer->ticket);
    if (connection && answer->kind == STORE_FOUND_PLAYER) {
        admission_enter(clients, connection, answer);
    } else if (connection && !answer->failed) {
        clients_send(clients, connection,
                     &(ServerMessage){.kind = MESSAGE_RUN_STORED, .scores = answer->scores});
    }
}

void clients_feed_inputs(Clients *clients) {
    for (size_t i = 0; i < clients->connections.count; i++) {
        const RemoteClient *connection = clients->connections.items[i];
        GameCommand command = {.kind = COMMAND_INPUT, .slot = connection->slot};
        if (connection->player &&
            input_queue_get(&connection->inputs, game_tick(clients->game) + 1, &command.input)) {
            clients_apply(clients, &command);
        }
    }
}

bool clients_is_attended(const Clients *clients) {
    return clients->spectators.count > 0 || clients->game->players.count > 0;
}

void clients_apply(Clients *clients, const GameCommand *command) {
    bool applied = game_apply(clients->game, command);
    assert(applied);
    clients->hooks.applied(clients->hooks.owner, command);
    broadcast_events(clients, game_take_events(clients->game));
}

void clients_save(Clients *clients, uint64_t ticket) {
    PlayerRecord *records = allocate(clients->connections.count + 1, sizeof *records);
    size_t count = 0;
    for (size_t i = 0; i < clients->connections.count; i++) {
        const RemoteClient *connection = clients->connections.items[i];
        if (connection->player) {
            records[count++] = admission_record(connection);
        }
    }
    store_save(clients->store, game_save(clients->game), records, count, ticket);
    free(records);
}

RemoteClient *clients_find(const Clients *clients, uint64_t ticket) {
    RemoteClient *connection = clients->slots[ticket % PLAYER_SLOTS];
    return connection && connection->ticket == ticket ? connection : NULL;
}

void clients_send(Clients *clients, const RemoteClient *connection, ServerMessage *message) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_server_message(&wire, message);
    size_t size = wire_finish(&wire);
    assert(size > 0);
    listener_send(clients->listener, connection->slot, CHANNEL_RELIABLE, bytes, size);
}
