#include "tests/fuzz/loopback_pair.h"

#include "common/base/bytes.h"
#include "common/net/control.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <assert.h>
#include <poll.h>
#include <string.h>

#define CONNECT_SIZE 56
#define CONTROL_TOKEN_AT 6

static uint32_t fetch_cookie(LoopbackPair *pair) {
    uint8_t bytes[CONTROL_STATUS_SIZE];
    ControlHeader control = {CONTROL_COOKIE_REQUEST, .version = PROTOCOL_VERSION};
    loopback_pair_send(pair, END_SERVER, bytes, control_write(control, bytes));
    poll(&(struct pollfd){transport_descriptor(pair->ends[END_SERVER]), .events = POLLIN}, 1, 10000);
    loopback_pair_turn(pair, END_SERVER);
    int socket = transport_descriptor(pair->ends[END_CLIENT]);
    poll(&(struct pollfd){socket, .events = POLLIN}, 1, 10000);
    bool answered = recv(socket, bytes, sizeof bytes, 0) > 0 && control_read(bytes, CONTROL_SIZE, &control);
    assert(answered);
    return control.value;
}

LoopbackPair loopback_pair_create(void) {
    Problem problem;
    LoopbackPair pair = {.now = SECOND};
    pair.ends[END_SERVER] = udp_transport_listen((Address){IP_LOOPBACK, 0}, 2, &problem);
    pair.ends[END_CLIENT] = udp_transport_client((Impairment){0}, 1, &problem);
    assert(pair.ends[END_SERVER] && pair.ends[END_CLIENT]);
    udp_transport_follow_now(pair.ends[END_SERVER]);
    udp_transport_follow_now(pair.ends[END_CLIENT]);
    static KeyPair key;
    if (key.secret[0] == 0) {
        key = key_pair_from_secret((const uint8_t[KEY_SIZE]){8});
    }
    pair.listener = listener_create(&(ListenerDesc){pair.ends[END_SERVER], .key = key});
    listener_set_status(pair.listener, &(ServerStatus){.name = "Gloam"});
    pair.cookie = fetch_cookie(&pair);
    pair.connection = connection_create(pair.ends[END_CLIENT]);
    connection_dial(pair.connection,
                    &(ConnectionDesc){transport_address(pair.ends[END_SERVER]), key, .timeout = 9 * SECOND},
                    pair.now);
    return pair;
}

void loopback_pair_destroy(const LoopbackPair *pair) {
    connection_destroy(pair->connection);
    listener_destroy(pair->listener);
    transport_destroy(pair->ends[END_SERVER]);
    transport_destroy(pair->ends[END_CLIENT]);
}

void loopback_pair_turn(LoopbackPair *pair, End end) {
    static const uint8_t word[] = "word";
    if (end == END_SERVER) {
        listener_receive(pair->listener, pair->now);
        for (ListenerEvent event; listener_next(pair->listener, &event);) {
            if (event.kind == LISTENER_MESSAGE) {
                assert(event.size == sizeof word);
                listener_send(pair->listener, event.slot, event.channel, event.bytes, event.size);
            }
        }
        listener_flush(pair->listener, pair->now);
    } else {
        connection_receive(pair->connection, pair->now);
        for (ConnectionEvent event; connection_next(pair->connection, &event);) {
            assert(event.kind != CONNECTION_MESSAGE || event.size == sizeof word);
        }
        connection_send(pair->connection, CHANNEL_RELIABLE, word, sizeof word);
        connection_send(pair->connection, CHANNEL_FAST, word, sizeof word);
        connection_flush(pair->connection, pair->now);
    }
}

void loopback_pair_send(const LoopbackPair *pair, End to, const uint8_t *bytes, size_t size) {
    const UdpHost *sender = (const UdpHost *)pair->ends[to == END_SERVER ? END_CLIENT : END_SERVER];
    udp_socket_send(endpoint_socket(sender->endpoint),
                    (UdpPath){.remote = {IP_LOOPBACK, transport_address(pair->ends[to]).port}}, bytes, size);
}

void loopback_pair_mend(const LoopbackPair *pair, End to, uint8_t *bytes, size_t size) {
    const ENetPeer *peer = ((const UdpHost *)pair->ends[to])->enet->peers;
    ControlHeader control;
    if (control_read(bytes, size, &control)) {
        store_u32(bytes + CONTROL_TOKEN_AT, udp_host_token(peer));
        return;
    }
    uint16_t head = load_u16(bytes);
    uint32_t salt = 0;
    if ((head & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        head &= (uint16_t)~ENET_PROTOCOL_HEADER_SESSION_MASK;
        store_u16(bytes,
                  (uint16_t)(head | (peer->incomingSessionID & 3) << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
        salt = peer->connectID;
    } else if (size == CONNECT_SIZE) {
        store_u32(bytes + size - 4, pair->cookie);
    }
    uint8_t *place = bytes + (head & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2);
    memcpy(place, &salt, sizeof salt);
    uint32_t checksum = packet_filter_checksum(&(ENetBuffer){.data = bytes, .dataLength = size}, 1);
    memcpy(place, &checksum, sizeof checksum);
}
