/* A client's end of the real network: fetches a cookie, then connects through ENet.
 *
 * ENet has no hook on what it sends, so to impair the link it is told that the server is at the client's own
 * socket. What it sends comes straight back, waits in a delay line and goes on to the real server. What the
 * server sends waits likewise, and is then sent to the same socket under a mark, which is taken off as ENet
 * reads it. */
#include "common/base/util.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <sodium.h>
#include <stdlib.h>

#define COOKIE_RETRY (250 * MILLISECOND)

/* Far above the server's backlog limit: were this to fill behind a lost packet, its resend would not fit. */
#define WAITING_LIMIT ((size_t)4 << 20)

/* Each round can leave ENet's answer in the socket for the next. */
#define IMPAIRED_ROUNDS 8

/* Neither ENet nor a control datagram starts like this. Four bytes keep what follows aligned. */
static const uint8_t mark[] = {0xff, 0xff, 0xff, 0xff};

typedef struct UdpClient {
    UdpHost host;
    bool socket_is_used, is_impaired;
    Impairment impairment;
    Random random;
    DelayLine outward, inward;
    Address server;
    uint32_t token;
    Micros ask_at; /* For a cookie, or NEVER. */
} UdpClient;

static ENetPeer *server_peer(const UdpClient *client) {
    return &client->host.enet->peers[CLIENT_SLOT];
}

/* Where ENet takes the server to be. */
static Address route(const UdpClient *client) {
    return client->is_impaired ? (Address){IP_LOOPBACK, client->host.base.address.port} : client->server;
}

static void ask_for_cookie(UdpClient *client) {
    udp_host_send_control(&client->host, route(client),
                          (ControlHeader){CONTROL_COOKIE_REQUEST, .token = client->token});
    client->ask_at = client->host.base.clock + COOKIE_RETRY;
}

static void hear_control(UdpClient *client, ControlHeader reply) {
    if (reply.token != client->token || client->ask_at == NEVER) {
        return;
    }
    if (reply.kind == CONTROL_COOKIE) {
        ENetAddress server = address_to_enet(route(client));
        /* The throttle discards fast packets when the round trip grows. The server takes this setting on too.
         */
        server_peer(client)->packetThrottleDeceleration = 0;
        enet_host_connect(client->host.enet, &server, CHANNEL_COUNT, reply.value);
        client->ask_at = NEVER;
    } else if (reply.kind == CONTROL_REFUSAL) {
        transport_report_closed(&client->host.base, CLIENT_SLOT, reply.value);
        client->ask_at = NEVER;
    }
}

/* Puts what ENet has just read in a delay line, unless its wait is over: that one is only unmarked. */
static bool delay(UdpClient *client, Address from) {
    ENetHost *enet = client->host.enet;
    size_t size = enet->receivedDataLength;
    bool is_own = address_equal(from, route(client));
    if (is_own && size > sizeof mark && memcmp(enet->receivedData, mark, sizeof mark) == 0) {
        enet->receivedData += sizeof mark;
        enet->receivedDataLength -= sizeof mark;
        return false;
    }
    if ((is_own || address_equal(from, client->server)) && size <= DATAGRAM_LIMIT) {
        delay_line_push(is_own ? &client->outward : &client->inward, client->impairment, &client->random,
                        client->host.base.clock, enet->receivedData, size);
    }
    return true;
}

static bool client_gate(UdpHost *host, Address from) {
    UdpClient *client = (UdpClient *)host;
    if (client->is_impaired && delay(client, from)) {
        return false;
    }
    const uint8_t *bytes = host->enet->receivedData;
    size_t size = host->enet->receivedDataLength;
    transport_count_in(&host->base, size);
    ControlHeader control;
    if (control_read(bytes, size, &control) && address_equal(from, route(client))) {
        hear_control(client, control);
        return false;
    }
    return udp_host_accepts(host, from, packet_filter_datagram(bytes, size));
}

static void release_outward(UdpClient *client, Micros now) {
    for (Delayed *due; (due = delay_line_pop(&client->outward, now)); free(due)) {
        udp_socket_send(client->host.base.descriptor, client->server, due->bytes, due->size);
    }
}

static Micros release_deadline(const UdpClient *client) {
    return MIN(delay_line_deadline(&client->outward), delay_line_deadline(&client->inward));
}

/* Runs until all that ENet has sent is in a delay line, and all that is due is out of one. */
static void service_impaired(UdpClient *client) {
    const Transport *transport = &client->host.base;
    bool busy = true;
    for (int round = 0; busy && round < IMPAIRED_ROUNDS; round++) {
        uint64_t sent = transport->traffic.datagrams_out;
        release_outward(client, transport->clock);
        for (Delayed *due; (due = delay_line_pop(&client->inward, transport->clock)); free(due)) {
            uint8_t marked[sizeof mark + DATAGRAM_LIMIT];
            memcpy(marked, mark, sizeof mark);
            memcpy(marked + sizeof mark, due->bytes, due->size);
            udp_socket_send(transport->descriptor, route(client), marked, sizeof mark + due->size);
        }
        busy = udp_host_service(&client->host) || transport->traffic.datagrams_out != sent ||
               release_deadline(client) <= transport->clock;
    }
}

static bool client_read(Transport *transport, unsigned round) {
    UdpClient *client = (UdpClient *)transport;
    if (transport->clock >= client->ask_at) {
        ask_for_cookie(client);
    }
    bool more = false;
    if (client->is_impaired) {
        service_impaired(client);
    } else {
        more = udp_host_service(&client->host);
    }
    udp_host_hasten(server_peer(client));
    return more && udp_host_has_budget(&client->host, round);
}

static void client_flush(Transport *transport) {
    UdpClient *client = (UdpClient *)transport;
    uint64_t sent = transport->traffic.datagrams_out;
    udp_host_flush(transport);
    if (client->is_impaired && transport->traffic.datagrams_out != sent) {
        service_impaired(client);
    }
    udp_host_hasten(server_peer(client));
}

static void client_drop(Transport *transport, Slot slot, uint32_t code) {
    UdpClient *client = (UdpClient *)transport;
    client->ask_at = NEVER;
    udp_host_drop(transport, slot, code);
    if (client->is_impaired) {
        service_impaired(client);
        release_outward(client, NEVER); /* The client may not come back to do so. */
    }
}

static void client_connect(Transport *transport, Address address) {
    UdpClient *client = (UdpClient *)transport;
    /* If no new socket can be had, the old one will do: the server tells connections apart by their IDs. */
    if (client->socket_is_used && !udp_host_open(&client->host, (Address){0}, WAITING_LIMIT, &(Problem){0})) {
        enet_peer_reset(server_peer(client));
    }
    client->socket_is_used = true;
    /* A server that says it listens on every address is reached, and answers, on loopback. */
    client->server = (Address){ip_equal(address.ip, IP_ANY) ? IP_LOOPBACK : address.ip, address.port};
    delay_line_clear(&client->outward);
    delay_line_clear(&client->inward);
    client->token = randombytes_random();
    transport_report_arriving(transport, CLIENT_SLOT, client->server);
    ask_for_cookie(client);
}

static Micros client_deadline(const Transport *transport) {
    const UdpClient *client = (const UdpClient *)transport;
    Micros resend = udp_host_deadline(&client->host, server_peer(client));
    Micros release = release_deadline(client);
    return MIN(MIN(resend, release), client->ask_at);
}

static void client_destroy(Transport *transport) {
    UdpClient *client = (UdpClient *)transport;
    delay_line_clear(&client->outward);
    delay_line_clear(&client->inward);
    enet_host_destroy(client->host.enet);
}

static const TransportDriver client_driver = {
    .read = client_read,
    .send = udp_host_send,
    .flush = client_flush,
    .drop = client_drop,
    .connect = client_connect,
    .deadline = client_deadline,
    .destroy = client_destroy,
};

Transport *udp_transport_client(Impairment impairment, uint64_t seed, Problem *problem) {
    UdpClient *client = transport_create(sizeof *client, &client_driver, 0);
    Transport *transport = &client->host.base;
    client->host.gate = client_gate;
    transport->has_real_clock = true;
    client->random = (Random){seed};
    client->ask_at = NEVER;
    if (!udp_host_open(&client->host, (Address){0}, WAITING_LIMIT, problem)) {
        transport_destroy(transport);
        return NULL;
    }
    udp_transport_impair(transport, impairment);
    return transport;
}

void udp_transport_impair(Transport *transport, Impairment impairment) {
    UdpClient *client = (UdpClient *)transport;
    client->impairment = impairment;
    client->is_impaired |=
        impairment.lag_ms || impairment.jitter_ms || impairment.loss_percent || impairment.duplicate_percent;
    server_peer(client)->address = address_to_enet(route(client));
}
