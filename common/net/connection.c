#include "common/net/connection.h"

#include "common/base/util.h"
#include "common/net/transport_driver.h"

#include <sodium.h>
#include <stdlib.h>

/* How long the other addresses get, once one has led to a refusal. */
#define SECOND_CHANCE (2 * SECOND)

typedef enum ConnectionState {
    STATE_IDLE,
    STATE_CONNECTING,
    STATE_AWAITING_SECOND,
    STATE_AWAITING_WELCOME,
    STATE_OPEN,
    STATE_ENDED, /* The owner has yet to hear of it. */
} ConnectionState;

struct Connection {
    Transport *transport;
    ConnectionState state;
    ConnectionDesc desc;
    Micros give_up_at;
    Fingerprint server;
    DisconnectReason reason;
    DisconnectReason refusal; /* The one to report if no other address does better. */
    Noise noise;
    Session session;
    uint8_t message[MESSAGE_LIMIT];
};

Connection *connection_create(Transport *transport) {
    Connection *connection = allocate(1, sizeof *connection);
    connection->transport = transport;
    return connection;
}

void connection_destroy(Connection *connection) {
    if (connection) {
        sodium_memzero(connection, sizeof *connection);
        free(connection);
    }
}

void connection_dial(Connection *connection, const ConnectionDesc *desc, Micros now) {
    connection->desc = *desc;
    connection->state = STATE_CONNECTING;
    connection->server = (Fingerprint){0};
    connection->refusal = DISCONNECT_NONE;
    if (desc->addresses.count == 0) {
        connection->desc.addresses = address_list_of(desc->address);
    }
    if (__builtin_add_overflow(now, desc->timeout, &connection->give_up_at)) {
        connection->give_up_at = NEVER;
    }
    transport_connect(connection->transport, connection->desc.addresses, now);
}

static bool is_connecting(const Connection *connection) {
    return connection->state >= STATE_CONNECTING && connection->state <= STATE_AWAITING_WELCOME;
}

static bool has_session(const Connection *connection) {
    return connection->state == STATE_AWAITING_WELCOME || connection->state == STATE_OPEN;
}

static void drop(Connection *connection, DisconnectReason reason) {
    transport_drop(connection->transport, CLIENT_SLOT,
                   has_session(connection) ? session_seal_reason(&connection->session, (uint8_t)reason)
                                           : reason);
    sodium_memzero(&connection->session, sizeof connection->session);
    sodium_memzero(&connection->noise, sizeof connection->noise);
}

static Address address_reached(const Connection *connection) {
    return connection->transport->peer_slots[CLIENT_SLOT].origin.address;
}

/* A LAN address in an invitation may be another server's where the player is, and a private server may admit
 * by one way whom it refuses by another. Returns whether the race has begun again without that address. */
static bool try_elsewhere(Connection *connection, DisconnectReason reason) {
    AddressList *addresses = &connection->desc.addresses;
    size_t place = address_list_find(addresses, address_reached(connection));
    bool may_be_the_way = reason == DISCONNECT_SERVER_KEY_CHANGED || reason == DISCONNECT_OTHER_VERSION ||
                          reason == DISCONNECT_PRIVATE;
    if (!may_be_the_way || addresses->count == 1 || place == addresses->count) {
        return false;
    }
    Micros now = connection->transport->now;
    address_list_remove_at(addresses, place);
    connection->state = STATE_CONNECTING;
    connection->give_up_at = MIN(connection->give_up_at, now + SECOND_CHANCE);
    /* Only the right server gets as far as to say that it is private. */
    connection->refusal = connection->refusal == DISCONNECT_PRIVATE ? connection->refusal : reason;
    transport_connect(connection->transport, *addresses, now);
    return true;
}

static void end(Connection *connection, DisconnectReason reason) {
    drop(connection, reason);
    if (!try_elsewhere(connection, reason)) {
        bool has_failed_too = reason == DISCONNECT_NO_ANSWER && connection->refusal != DISCONNECT_NONE;
        connection->state = STATE_ENDED;
        connection->reason = has_failed_too ? connection->refusal : reason;
    }
}

void connection_hang_up(Connection *connection, Micros now) {
    connection_flush(connection, now);
    drop(connection, DISCONNECT_LEFT);
    connection->state = STATE_IDLE;
}

static void send_handshake(Connection *connection, const HandshakeMessage *message, ConnectionState next) {
    transport_send(connection->transport, CLIENT_SLOT, CHANNEL_RELIABLE, message->bytes, message->size);
    transport_flush(connection->transport, connection->transport->now);
    connection->state = next;
}

static void hear_second(Connection *connection, const TransportEvent *packet) {
    HandshakeMessage message;
    PublicKey server;
    bool asks_password;
    if (!handshake_message_copy(&message, packet->bytes, packet->size) ||
        !handshake_hear(&connection->noise, &message, &server, &asks_password)) {
        end(connection, DISCONNECT_BAD_MESSAGE);
        return;
    }
    connection->server = public_key_fingerprint(&server);
    if (connection->desc.server.text[0] &&
        !fingerprint_equal(&connection->desc.server, &connection->server)) {
        end(connection, DISCONNECT_SERVER_KEY_CHANGED);
        return;
    }
    const PasswordKey *password = asks_password ? password_key_for(connection->desc.password, &server) : NULL;
    if (handshake_prove(&connection->noise, (HandshakeSecrets){password, &connection->desc.secret}, &message,
                        &connection->session)) {
        send_handshake(connection, &message, STATE_AWAITING_WELCOME);
    } else {
        end(connection, DISCONNECT_BAD_MESSAGE);
    }
}

static bool hear_packet(Connection *connection, const TransportEvent *packet, ConnectionEvent *event) {
    /* A fast message can overtake the welcome, and is then as good as lost. */
    if (connection->state != STATE_OPEN && packet->channel == CHANNEL_FAST) {
        return false;
    }
    if (connection->state == STATE_AWAITING_SECOND) {
        hear_second(connection, packet);
        return false;
    }
    size_t size = packet->size;
    if (!has_session(connection) ||
        !session_open(&connection->session, packet->channel, packet->bytes, &size, connection->message)) {
        if (packet->channel == CHANNEL_RELIABLE) {
            end(connection, DISCONNECT_BAD_MESSAGE);
        }
        return false;
    }
    if (connection->state == STATE_AWAITING_WELCOME) {
        connection->state = STATE_OPEN;
        *event = (ConnectionEvent){
            .kind = CONNECTION_OPENED, .server = connection->server, .address = address_reached(connection)};
    } else {
        *event = (ConnectionEvent){.kind = CONNECTION_MESSAGE,
                                   .channel = packet->channel,
                                   .bytes = connection->message,
                                   .size = size};
    }
    return true;
}

static DisconnectReason reason_heard(const Connection *connection, uint32_t code) {
    DisconnectReason sealed =
        has_session(connection) ? session_open_reason(&connection->session, code) : DISCONNECT_NONE;
    if (sealed > DISCONNECT_NONE && sealed < DISCONNECT_COUNT) {
        return sealed;
    }
    if (connection->state == STATE_OPEN) {
        return DISCONNECT_SILENCE;
    }
    /* Only these are ever said before there are keys to say them with. */
    bool is_early = code == DISCONNECT_OTHER_VERSION || code == DISCONNECT_FULL ||
                    code == DISCONNECT_BAD_MESSAGE || code == DISCONNECT_RELAY_FULL;
    return is_early ? (DisconnectReason)code : DISCONNECT_NO_ANSWER;
}

static bool handle(Connection *connection, const TransportEvent *below, ConnectionEvent *event) {
    if (connection->state == STATE_IDLE) {
        return false;
    }
    if (below->kind == TRANSPORT_PACKET) {
        return hear_packet(connection, below, event);
    }
    if (below->kind == TRANSPORT_CLOSED) {
        end(connection, reason_heard(connection, below->code));
    } else {
        HandshakeMessage first =
            handshake_greet(&connection->noise, &connection->desc.key, connection->transport->version);
        send_handshake(connection, &first, STATE_AWAITING_SECOND);
    }
    return false;
}

void connection_receive(Connection *connection, Micros now) {
    transport_receive(connection->transport, now);
}

bool connection_next(Connection *connection, ConnectionEvent *event) {
    while (connection->state != STATE_ENDED) {
        TransportEvent below;
        if (transport_next(connection->transport, &below)) {
            if (handle(connection, &below, event)) {
                return true;
            }
        } else if (is_connecting(connection) && connection->transport->now >= connection->give_up_at) {
            end(connection, DISCONNECT_NO_ANSWER);
        } else {
            return false;
        }
    }
    connection->state = STATE_IDLE;
    *event = (ConnectionEvent){
        .kind = CONNECTION_CLOSED, .server = connection->server, .disconnect_reason = connection->reason};
    return true;
}

void connection_send(Connection *connection, Channel channel, const uint8_t *bytes, size_t size) {
    if (connection->state != STATE_OPEN) {
        return;
    }
    uint8_t packet[PACKET_LIMIT];
    size_t packet_size = session_seal(&connection->session, channel, bytes, size, packet);
    if (!transport_send(connection->transport, CLIENT_SLOT, channel, packet, packet_size)) {
        end(connection, DISCONNECT_TOO_SLOW);
    }
}

void connection_flush(Connection *connection, Micros now) {
    transport_flush(connection->transport, now);
}

Micros connection_deadline(const Connection *connection) {
    if (connection->state == STATE_ENDED) {
        return connection->transport->now;
    }
    Micros due = transport_deadline(connection->transport);
    return is_connecting(connection) ? MIN(due, connection->give_up_at) : due;
}
