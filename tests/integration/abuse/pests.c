#include "tests/integration/abuse/pests.h"

#include "common/base/util.h"
#include "common/net/control.h"
#include "common/net/transport_driver.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"
#include "common/protocol/input_packet.h"
#include "tests/support/raw_socket.h"

#include <string.h>

#define JUNK_LIMIT 60000

static Transport *open_transport(void) {
    Transport *transport = udp_transport_client((Impairment){0}, 1, &(Problem){0});
    assert_non_null(transport);
    return transport;
}

Client *member_create(Address server, const char *name) {
    ClientDesc desc = {open_transport(), server, .hello = client_hello(ROLE_PLAYER, name, NULL)};
    return client_open(&desc, clock_now(), &(Problem){0});
}

Pests *pests_create(Address server) {
    Pests *pests = allocate(1, sizeof *pests);
    pests->server = server;
    pests->random = (Random){5};
    pests->talker = member_create(server, "talker");
    pests->flooder = member_create(server, "flooder");
    Address relay;
    pests->junk_socket = raw_socket_open(&(Address){0});
    pests->relay_socket = raw_socket_open(&relay);
    pests->victim = member_create(relay, "victim");
    pests->deaf_transport = open_transport();
    pests->deaf = connection_create(pests->deaf_transport);
    connection_dial(pests->deaf, &(ConnectionDesc){server, key_pair_generate(), .timeout = NEVER},
                    clock_now());
    for (size_t i = 0; i < LOITERERS; i++) {
        pests->loiterers[i] = open_transport();
    }
    return pests;
}

void pests_destroy(Pests *pests) {
    client_destroy(pests->talker);
    client_destroy(pests->flooder);
    client_destroy(pests->victim);
    connection_destroy(pests->deaf);
    transport_destroy(pests->deaf_transport);
    for (size_t i = 0; i < LOITERERS; i++) {
        transport_destroy(pests->loiterers[i]);
    }
    udp_socket_close(&pests->junk_socket);
    udp_socket_close(&pests->relay_socket);
    free(pests);
}

static void meddle(Pests *pests, Address to, Datagram *datagram) {
    Datagram altered = *datagram;
    altered.bytes[random_below(&pests->random, (uint32_t)altered.size)] ^= 0x10;
    raw_socket_send(&pests->relay_socket, to, altered.bytes, altered.size);
    raw_socket_send(&pests->relay_socket, to, datagram->bytes, datagram->size / 2);
    if (address_equal(to, pests->server)) {
        Datagram *old = &pests->replays[pests->relayed++ % REPLAYS_KEPT];
        raw_socket_send(&pests->relay_socket, to, old->bytes, old->size);
        raw_socket_send(&pests->junk_socket, to, datagram->bytes, datagram->size);
        *old = *datagram;
    }
}

static void relay(Pests *pests) {
    Address victim = {IP_LOOPBACK, transport_address(client_transport(pests->victim)).port};
    for (int reads = 0; reads < 256; reads++) {
        UdpDatagram heard;
        if (udp_socket_receive(&pests->relay_socket, &heard, 1) == 0) {
            return;
        }
        Datagram datagram = {.size = heard.size};
        memcpy(datagram.bytes, heard.bytes, heard.size);
        Address to = heard.path.remote.port == pests->server.port ? victim : pests->server;
        if (pests->loiterings > 0) {
            meddle(pests, to, &datagram);
        }
        raw_socket_send(&pests->relay_socket, to, datagram.bytes, datagram.size);
    }
}

static void ask_deafly(const Pests *pests, Request request) {
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_request(&wire, &request);
    connection_send(pests->deaf, CHANNEL_RELIABLE, bytes, wire_finish(&wire));
}

static void tend_deaf(Pests *pests, Micros now) {
    if (!pests->deaf_has_joined) {
        connection_receive(pests->deaf, now);
        for (ConnectionEvent event; connection_next(pests->deaf, &event);) {
            pests->deaf_has_joined |= event.kind == CONNECTION_MESSAGE;
            if (event.kind == CONNECTION_OPENED) {
                ask_deafly(pests, (Request){.kind = REQUEST_HELLO, .hello.name = "deaf"});
            }
        }
    }
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_input_packet(&wire, &(InputPacket){0}, 0);
    connection_send(pests->deaf, CHANNEL_FAST, bytes, wire_finish(&wire));
    connection_flush(pests->deaf, now);
}

void pests_tend(Pests *pests) {
    Micros now = clock_now();
    client_update(pests->talker, now, (Controls){0});
    client_update(pests->flooder, now, (Controls){0});
    client_update(pests->victim, now, (Controls){0});
    relay(pests);
    tend_deaf(pests, now);
    for (size_t i = 0; i < MIN(pests->loiterings, LOITERERS); i++) {
        transport_receive(pests->loiterers[i], now);
        for (TransportEvent event; transport_next(pests->loiterers[i], &event);) {
            pests->loiterers_displaced += event.kind == TRANSPORT_CLOSED && event.code == DISCONNECT_FULL;
        }
    }
}

bool pests_have_joined(const Pests *pests) {
    return pests->deaf_has_joined && client_state(pests->talker)->phase == CLIENT_JOINED &&
           client_state(pests->flooder)->phase == CLIENT_JOINED &&
           client_state(pests->victim)->phase == CLIENT_JOINED;
}

static void send_junk(Pests *pests, int count) {
    static uint8_t bytes[JUNK_LIMIT];
    static const uint32_t limits[] = {1, 16, 64, 64, 200, DATAGRAM_LIMIT, 5000};
    for (int i = 0; i < count; i++) {
        for (size_t at = 0; at < CONTROL_STATUS_SIZE; at++) {
            bytes[at] = (uint8_t)random_next(&pests->random);
        }
        size_t size =
            random_below(&pests->random, i == 0 ? JUNK_LIMIT : limits[(size_t)i % COUNT_OF(limits)]);
        if (i % 8 == 7) {
            size = control_write((ControlHeader){1 + random_below(&pests->random, 5), .version = 1}, bytes);
        }
        raw_socket_send(&pests->junk_socket, pests->server, bytes, size);
    }
}

void pests_strike(Pests *pests, int junk_count) {
    send_junk(pests, junk_count);
    transport_connect(pests->loiterers[pests->loiterings++ % LOITERERS], address_list_of(pests->server),
                      clock_now());
    Request chat = {.kind = REQUEST_SAY, .chat = "/all "};
    memset(chat.chat + strlen(chat.chat), 'a', 200);
    client_request(pests->talker, chat);
    for (int i = 0; i < 30; i++) {
        client_request(pests->flooder, (Request){.kind = REQUEST_SAY, .chat = "/all spam"});
    }
    ask_deafly(pests, (Request){.kind = REQUEST_SCOREBOARD});
}
