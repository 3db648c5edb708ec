#include "server/net/hub.h"

#include "server/game/save.h"
#include "server/net/admission.h"
#include "server/net/news.h"
#include "server/net/requests.h"

#include <assert.h>

/* A player who is silent this long is taken out of the world. Others have a handshake's worth of grace. */
#define PLAYER_SILENCE (3 * SECOND)
#define OTHER_SILENCE (10 * SECOND)

#define SILENCE_CHECK_PERIOD (100 * MILLISECOND)

void hub_stop(Hub *hub) {
    hub->is_stopping = true;
    while (hub->connections.count > 0) {
        hub_close(hub, hub->connections.items[hub->connections.count - 1], FAREWELL_SERVER_STOPPING);
    }
    list_free(&hub->connections);
    list_free(&hub->spectators);
    list_free(&hub->reservations);
    id_map_free(&hub->seat_by_key);
    id_map_free(&hub->seat_by_name);
    catalogue_free(&hub->catalogue);
}

static void forget(Hub *hub, Connection *connection, Farewell farewell) {
    admission_release(hub, connection, farewell);
    hub->counts.farewells[farewell]++;
    hub->slots[connection->slot] = NULL;
    list_remove(&hub->connections, connection);
    snapshot_history_clear(&connection->history);
    free(connection->stored);
    free(connection);
}

void hub_close(Hub *hub, Connection *connection, Farewell farewell) {
    listener_close(hub->listener, connection->slot, farewell);
    forget(hub, connection, farewell);
}

static void open_connection(Hub *hub, const ListenerEvent *event) {
    Connection *connection = allocate(1, sizeof *connection);
    connection->slot = event->slot;
    connection->ticket = ++hub->opened * PLAYER_SLOTS + event->slot;
    connection->key = event->key;
    connection->address = event->address;
    connection->proof = event->proof;
    connection->last_heard = hub->now;
    hub->slots[event->slot] = connection;
    list_add(&hub->connections, connection);
    admission_screen(hub, connection);
}

static void take_message(Hub *hub, Connection *connection, const ListenerEvent *event) {
    Wire wire = wire_reader(event->bytes, event->size);
    /* Only saying hello stops the clock for a connection that has not said it. */
    if (connection->stage != STAGE_GREETING || event->channel == CHANNEL_RELIABLE) {
        connection->last_heard = hub->now;
    }
    if (event->channel == CHANNEL_FAST) {
        InputPacket packet = {0};
        wire_input_packet(&wire, &packet, game_tick(hub->game));
        if (wire_finish(&wire)) {
            input_queue_put(&connection->inputs, &packet, game_tick(hub->game));
            return;
        }
    } else {
        Request request = {0};
        wire_request(&wire, &request);
        if (wire_finish(&wire) && (request.kind == REQUEST_HELLO) == (connection->stage == STAGE_GREETING)) {
            requests_handle(hub, connection, &request);
            return;
        }
    }
    hub_close(hub, connection, FAREWELL_BAD_MESSAGE);
}

static void drop_the_lapsed(Hub *hub) {
    for (size_t i = hub->connections.count; i-- > 0;) {
        Connection *connection = hub->connections.items[i];
        if (hub->now - connection->last_heard >= (connection->player ? PLAYER_SILENCE : OTHER_SILENCE)) {
            hub_close(hub, connection, FAREWELL_SILENCE);
        } else if (connection->is_exempt && connection->stage != STAGE_ADMIN) {
            admission_screen(hub, connection);
        }
    }
}

void hub_receive(Hub *hub, Micros now) {
    bool checks_silence = now / SILENCE_CHECK_PERIOD != hub->now / SILENCE_CHECK_PERIOD;
    hub->now = now;
    listener_receive(hub->listener, now);
    for (ListenerEvent event; listener_next(hub->listener, &event);) {
        if (event.kind == LISTENER_OPENED) {
            open_connection(hub, &event);
        } else if (event.kind == LISTENER_MESSAGE) {
            take_message(hub, hub->slots[event.slot], &event);
        } else {
            forget(hub, hub->slots[event.slot], event.farewell);
        }
    }
    if (checks_silence) {
        drop_the_lapsed(hub);
    }
}

void hub_take_answer(Hub *hub, const StoreAnswer *answer) {
    Connection *connection = hub_find(hub, answer->ticket);
    if (connection && answer->kind == STORE_FOUND_PLAYER) {
        admission_enter(hub, connection, answer);
    } else if (connection && !answer->failed) {
        hub_send(hub, connection, &(Notice){.kind = NOTICE_RUN_STORED, .scores = answer->scores});
    }
}

void hub_feed_inputs(Hub *hub) {
    for (size_t i = 0; i < hub->connections.count; i++) {
        const Connection *connection = hub->connections.items[i];
        GameCommand command = {.kind = COMMAND_INPUT, .slot = connection->slot};
        if (connection->player &&
            input_queue_get(&connection->inputs, game_tick(hub->game) + 1, &command.input)) {
            hub_apply(hub, &command);
        }
    }
}

bool hub_is_attended(const Hub *hub) {
    return hub->spectators.count > 0 || (hub->game->players.count > 0 && !hub->settings.spectators_only);
}

void hub_apply(Hub *hub, const GameCommand *command) {
    bool applied = game_apply(hub->game, command);
    assert(applied);
    hub->hooks.applied(hub->hooks.owner, command);
    news_of_events(hub, game_take_events(hub->game));
}

void hub_save(Hub *hub, uint64_t ticket) {
    PlayerRecord *records = allocate(hub->connections.count + 1, sizeof *records);
    size_t count = 0;
    for (size_t i = 0; i < hub->connections.count; i++) {
        const Connection *connection = hub->connections.items[i];
        if (connection->player) {
            records[count++] = admission_record(connection);
        }
    }
    store_save(hub->store, game_save(hub->game), records, count, ticket);
    free(records);
}

Connection *hub_find(const Hub *hub, uint64_t ticket) {
    Connection *connection = hub->slots[ticket % PLAYER_SLOTS];
    return connection && connection->ticket == ticket ? connection : NULL;
}

void hub_send(Hub *hub, const Connection *connection, Notice *notice) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_notice(&wire, notice);
    size_t size = wire_finish(&wire);
    assert(size > 0);
    listener_send(hub->listener, connection->slot, CHANNEL_RELIABLE, bytes, size);
}
