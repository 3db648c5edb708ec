/* The handshake and the sealed packets after it, against a listener or a connection. The other end is played
 * from here: each piece is sent as it is, or is laid over the genuine next packet. */
#include "client/kit/sim_network.h"
#include "common/base/util.h"
#include "common/crypto/session.h"
#include "common/net/connection.h"
#include "common/net/listener.h"
#include "common/net/transport_driver.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>

enum { PLAYS_SERVER = 0x01, HAS_PASSWORD = 0x02, SENDS_RAW = 0x01, REPEATS = 0x02 };

typedef struct Meeting {
    Transport *server, *client, *played;
    Listener *listener; /* One of these two is under test. */
    Connection *connection;
    Micros now;
    const PasswordKey *password;
    Noise noise;
    Session session;
    HandshakeMessage due; /* What the played end owes, if its size is not 0. */
    int heard;
    bool has_session, was_altered;
} Meeting;

#define SERVER_AT ((Address){IP_LOOPBACK, DEFAULT_PORT})
static const uint8_t word[] = "word";
static KeyPair key;

static void hear(Meeting *meeting, const TransportEvent *event) {
    HandshakeMessage message;
    PublicKey other;
    if (event->kind == TRANSPORT_CONNECTED && meeting->listener) {
        meeting->due = handshake_greet(&meeting->noise, &key, PROTOCOL_VERSION);
    } else if (event->kind != TRANSPORT_PACKET || meeting->has_session || meeting->was_altered ||
               !handshake_message_copy(&message, event->bytes, event->size)) {
        return;
    } else if (meeting->listener) {
        meeting->has_session =
            handshake_hear(&meeting->noise, &message, &other, &(bool){false}) &&
            handshake_prove(&meeting->noise, (HandshakeSecrets){.password = meeting->password}, &meeting->due,
                            &meeting->session);
        assert(meeting->has_session);
    } else if (meeting->heard++ == 0) {
        handshake_answer(&meeting->noise, &key, PROTOCOL_VERSION, meeting->password, &message);
        meeting->due = message;
    } else {
        meeting->has_session =
            handshake_judge(&meeting->noise, (HandshakeSecrets){.password = meeting->password}, &message,
                            &other, &(PasswordProof){0}, &meeting->session);
        assert(meeting->has_session);
    }
}

/* No altered handshake opens a connection, and no altered message is delivered. */
static void run_tested_end(Meeting *meeting) {
    if (meeting->listener) {
        listener_receive(meeting->listener, meeting->now);
        for (ListenerEvent event; listener_next(meeting->listener, &event);) {
            assert(!meeting->was_altered);
            assert(event.kind != LISTENER_MESSAGE || memcmp(event.bytes, word, sizeof word) == 0);
        }
        listener_flush(meeting->listener, meeting->now);
        return;
    }
    connection_receive(meeting->connection, meeting->now);
    for (ConnectionEvent event; connection_next(meeting->connection, &event);) {
        assert(event.kind == CONNECTION_CLOSED || !meeting->was_altered);
        assert(event.kind != CONNECTION_MESSAGE || memcmp(event.bytes, word, sizeof word) == 0);
    }
    connection_flush(meeting->connection, meeting->now);
}

static void settle(Meeting *meeting, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        meeting->now += MILLISECOND;
        transport_flush(meeting->played, meeting->now);
        run_tested_end(meeting);
        transport_receive(meeting->played, meeting->now);
        for (TransportEvent event; transport_next(meeting->played, &event);) {
            hear(meeting, &event);
        }
    }
}

static void send_piece(Meeting *meeting, const Piece *piece) {
    uint8_t packet[PACKET_LIMIT] = {0};
    Channel channel = piece->order & ORDER_FAST ? CHANNEL_FAST : CHANNEL_RELIABLE;
    bool is_greeting = meeting->due.size > 0 || !meeting->has_session;
    bool differs = piece->order & SENDS_RAW || channel == CHANNEL_FAST;
    size_t size = MAX(piece->size, TAG_SIZE);
    if (!(piece->order & SENDS_RAW) && meeting->due.size > 0) {
        size = meeting->due.size;
        memcpy(packet, meeting->due.bytes, size);
        meeting->due.size = 0;
    } else if (!(piece->order & SENDS_RAW) && meeting->has_session) {
        size = session_seal(&meeting->session, channel, word, sizeof word, packet);
    }
    for (size_t i = 0; i < MIN(size, piece->size); i++) {
        packet[i] ^= piece->bytes[i];
        differs |= piece->bytes[i] != 0;
    }
    /* A connection ignores the fast channel until it is welcomed. */
    meeting->was_altered |= is_greeting && differs && (meeting->listener || channel == CHANNEL_RELIABLE);
    transport_send(meeting->played, 0, channel, packet, size);
    if (piece->order & REPEATS && !is_greeting) {
        transport_send(meeting->played, 0, channel, packet, size);
    }
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    static const PasswordKey password = {{7}};
    if (size == 0) {
        return 0;
    }
    SimNetwork *network = sim_network_create(1);
    Meeting meeting = {.server = sim_network_listen(network, SERVER_AT, 1),
                       .client = sim_network_client(network, ip_to_v4(IP_LOOPBACK), (Impairment){0}),
                       .password = bytes[0] & HAS_PASSWORD ? &password : NULL};
    if (key.secret[0] == 0) {
        key = key_pair_from_secret((const uint8_t[KEY_SIZE]){8});
    }
    if (bytes[0] & PLAYS_SERVER) {
        meeting.played = meeting.server;
        meeting.connection = connection_create(meeting.client);
        connection_dial(meeting.connection, &(ConnectionDesc){SERVER_AT, key, .timeout = 9 * SECOND}, 0);
    } else {
        meeting.played = meeting.client;
        meeting.listener = listener_create(&(ListenerDesc){meeting.server, .key = key});
        listener_set_password(meeting.listener, meeting.password);
        transport_connect(meeting.client, address_list_of(SERVER_AT), 0);
    }
    settle(&meeting, 6);
    for (Piece piece = {.rest = bytes + 1, .left = size - 1}; piece_next(&piece, PACKET_LIMIT);) {
        if (piece.order & ORDER_HANG_UP) {
            transport_drop(meeting.played, 0, piece.size > 0 ? piece.bytes[0] + 1U : DISCONNECT_LEFT);
        } else {
            send_piece(&meeting, &piece);
        }
        settle(&meeting, 2);
        meeting.now += 50 * MILLISECOND * order_ticks(piece.order);
    }
    connection_destroy(meeting.connection);
    listener_destroy(meeting.listener);
    transport_destroy(meeting.client);
    transport_destroy(meeting.server);
    sim_network_destroy(network);
    return 0;
}
