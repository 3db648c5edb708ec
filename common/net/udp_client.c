/* The dialling end of the real network: fetches a cookie, then connects through ENet. */
#include "common/base/util.h"
#include "common/net/control.h"
#include "common/net/link_impairment.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <sodium.h>

#define COOKIE_RETRY (250 * MILLISECOND)

/* Far above the server's backlog limit: were this to fill behind a lost packet, its resend would not fit. */
#define WAITING_LIMIT ((size_t)4 << 20)

/* Each round can leave ENet's answer in the socket for the next. */
#define LINK_IMPAIRMENT_ROUNDS 8

typedef struct UdpClient {
    UdpHost host;
    bool socket_is_used, is_impaired;
    LinkImpairment link_impairment;
    Address route; /* Where ENet takes the server to be. */
    uint32_t token;
    Micros ask_at; /* For a cookie, or NEVER. */
} UdpClient;

static ENetPeer *server_peer(const UdpClient *client) {
    return &client->host.enet->peers[CLIENT_SLOT];
}

static void ask_for_cookie(UdpClient *client) {
    Transport *transport = &client->host.base;
    uint8_t bytes[CONTROL_STATUS_SIZE];
    size_t size =
        control_write((Control){CONTROL_COOKIE_REQUEST, transport->version, client->token, 0}, bytes);
    transport->counts.socket_errors += !udp_socket_send(transport->descriptor, client->route, bytes, size);
    transport_count_out(transport, 1, size);
    client->ask_at = transport->clock + COOKIE_RETRY;
}

static void connect_with(UdpClient *client, uint32_t cookie) {
    ENetAddress route = address_to_enet(client->route);
    /* The throttle discards fast packets when the round trip grows. The server takes this setting on too. */
    server_peer(client)->packetThrottleDeceleration = 0;
    enet_host_connect(client->host.enet, &route, CHANNEL_COUNT, cookie);
    client->token = ENET_NET_TO_HOST_32(server_peer(client)->connectID);
    client->ask_at = NEVER;
}

static void hear_control(UdpClient *client, Control reply) {
    Transport *transport = &client->host.base;
    if (reply.token != client->token || transport->peer_slots[CLIENT_SLOT].state != PEER_SLOT_ARRIVING) {
        return;
    }
    if (reply.kind == CONTROL_COOKIE && client->ask_at != NEVER) {
        connect_with(client, reply.value);
    } else if (reply.kind == CONTROL_REFUSAL) {
        client->ask_at = NEVER;
        enet_peer_reset(server_peer(client));
        transport_report_closed(transport, CLIENT_SLOT, reply.value);
    }
}

static bool client_gate(UdpHost *host) {
    UdpClient *client = (UdpClient *)host;
    if (client->is_impaired &&
        !link_impairment_pass(&client->link_impairment, host->enet, host->base.clock)) {
        return false;
    }
    const uint8_t *bytes = host->enet->receivedData;
    size_t size = host->enet->receivedDataLength;
    transport_count_in(&host->base, size);
    Control control;
    if (control_read(bytes, size, &control) &&
        address_equal(address_from_enet(host->enet->receivedAddress), client->route)) {
        hear_control(client, control);
        return false;
    }
    return udp_host_accepts(host, packet_filter_datagram(bytes, size));
}

/* Runs until all that ENet has sent is in a delay line, and all that is due is out of one. */
static void turn_link_impairment(UdpClient *client) {
    const Transport *transport = &client->host.base;
    bool busy = true;
    for (int round = 0; busy && round < LINK_IMPAIRMENT_ROUNDS; round++) {
        uint64_t sent = transport->traffic.datagrams_out;
        link_impairment_release(&client->link_impairment, transport->clock);
        busy = udp_host_service(&client->host) || transport->traffic.datagrams_out != sent ||
               link_impairment_deadline(&client->link_impairment) <= transport->clock;
    }
}

static bool client_read(Transport *transport, unsigned round) {
    UdpClient *client = (UdpClient *)transport;
    if (transport->clock >= client->ask_at) {
        ask_for_cookie(client);
    }
    bool more = false;
    if (client->is_impaired) {
        turn_link_impairment(client);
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
        turn_link_impairment(client);
    }
    udp_host_hasten(server_peer(client));
}

static void client_drop(Transport *transport, Slot slot, uint32_t code) {
    UdpClient *client = (UdpClient *)transport;
    client->ask_at = NEVER;
    udp_host_drop(transport, slot, code);
    if (client->is_impaired) {
        turn_link_impairment(client);
        link_impairment_hurry(&client->link_impairment);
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
    Address server = {address.ip == IP_ANY ? IP_LOOPBACK : address.ip, address.port};
    link_impairment_clear(&client->link_impairment);
    client->link_impairment.socket = transport->descriptor;
    client->link_impairment.own = (Address){IP_LOOPBACK, transport->address.port};
    client->link_impairment.server = server;
    client->route = client->is_impaired ? client->link_impairment.own : server;
    client->token = randombytes_random();
    transport_report_arriving(transport, CLIENT_SLOT, server);
    ask_for_cookie(client);
}

static Micros client_deadline(const Transport *transport) {
    const UdpClient *client = (const UdpClient *)transport;
    Micros resend = udp_host_deadline(&client->host, server_peer(client));
    Micros release = link_impairment_deadline(&client->link_impairment);
    return MIN(MIN(resend, release), client->ask_at);
}

static void client_destroy(Transport *transport) {
    UdpClient *client = (UdpClient *)transport;
    link_impairment_clear(&client->link_impairment);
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
    transport->has_real_clock = true;
    client->host.gate = client_gate;
    client->is_impaired =
        impairment.lag_ms || impairment.jitter_ms || impairment.loss_percent || impairment.duplicate_percent;
    client->link_impairment = (LinkImpairment){.impairment = impairment, .random = {seed}};
    client->ask_at = NEVER;
    if (!udp_host_open(&client->host, (Address){0}, WAITING_LIMIT, problem)) {
        transport_destroy(transport);
        return NULL;
    }
    return transport;
}
