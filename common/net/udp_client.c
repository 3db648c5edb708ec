/* A client's end of the real network: races the server's addresses for a cookie, connects through ENet at the
 * first that gives one, and watches whether the path carries large datagrams. */
#include "common/base/util.h"
#include "common/net/path_check.h"
#include "common/net/relay_message.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <sodium.h>

#define COOKIE_RETRY (250 * MILLISECOND)

/* Each address is asked this much later than the one before it, so that the better one wins if it works. */
#define HEAD_START (100 * MILLISECOND)

/* A relay is asked once the last direct address has been asked twice, but no later than the limit. */
#define RELAY_HANDICAP (COOKIE_RETRY + 50 * MILLISECOND)
#define RELAY_START_LIMIT (600 * MILLISECOND)

/* How long the other addresses get if a relay has no room. */
#define FULL_RELAY_PATIENCE (1500 * MILLISECOND)

/* A player is sent 30 snapshots a second. */
#define SUSPICIOUS_SILENCE (400 * MILLISECOND)

/* Far above the server's backlog limit: were this to fill behind a lost packet, its resend would not fit. */
#define WAITING_LIMIT ((size_t)4 << 20)

typedef struct UdpClient {
    UdpHost host;
    bool socket_is_used;
    Random random;
    size_t racer_count; /* 0 once the race is over. */
    Route racers[ADDRESS_LIST_LIMIT];
    Micros ask_at[ADDRESS_LIST_LIMIT]; /* For a cookie. */
    uint32_t first_token;              /* Each racer's is one more than the last one's. */
    Micros full_relay_counts_from;
    PathCheck path;
} UdpClient;

static ENetPeer *server_peer(const UdpClient *client) {
    return &client->host.enet->peers[CLIENT_SLOT];
}

static void ask_for_cookies(UdpClient *client) {
    UdpHost *host = &client->host;
    for (size_t i = 0; i < client->racer_count; i++) {
        if (host->base.clock < client->ask_at[i]) {
            continue;
        }
        ControlHeader request = {CONTROL_COOKIE_REQUEST, .token = client->first_token + (uint32_t)i};
        udp_host_send_control(host, &client->racers[i], request, 0);
        client->ask_at[i] = host->base.clock + COOKIE_RETRY;
        /* Nobody waits for an address to which this machine has no route. */
        if (!endpoint_flush(host->endpoint, host->base.clock) && i + 1 < client->racer_count &&
            client->racers[i + 1].kind == client->racers[i].kind) {
            client->ask_at[i + 1] = host->base.clock;
        }
    }
}

static void hear_race(UdpClient *client, const Incoming *incoming, ControlHeader reply) {
    UdpHost *host = &client->host;
    uint32_t winner = reply.token - client->first_token;
    if (winner >= client->racer_count) {
        return;
    }
    Route route = client->racers[winner];
    Origin server = {.address = route.udp.remote};
    /* Release 0.1.0 may refuse from another of its addresses. */
    if (reply.kind == CONTROL_COOKIE && !route_equal(&incoming->route, &route)) {
        return;
    }
    client->racer_count = 0;
    udp_host_seat(host, CLIENT_SLOT, &route, server);
    if (reply.kind == CONTROL_REFUSAL) {
        transport_report_closed(&host->base, CLIENT_SLOT, reply.value);
        return;
    }
    /* The throttle discards fast packets when the round trip grows. The server takes this setting on too. */
    server_peer(client)->packetThrottleDeceleration = 0;
    ENetAddress address = enet_platform_address(CLIENT_SLOT);
    enet_host_connect(host->enet, &address, CHANNEL_COUNT, reply.value);
    path_check_suspect(&client->path, host->base.clock);
}

/* Returns whether a piece has completed a datagram. */
static bool hear_control(UdpClient *client, Incoming *incoming, ControlHeader control) {
    UdpHost *host = &client->host;
    if (control.kind == CONTROL_COOKIE || control.kind == CONTROL_REFUSAL) {
        hear_race(client, incoming, control);
        return false;
    }
    const ENetPeer *peer = udp_host_peer(host, CLIENT_SLOT, &incoming->route);
    if (!peer || control.token != udp_host_token(peer)) {
        return false;
    }
    if (control.kind == CONTROL_PROBE) {
        path_check_suspect(&client->path, host->base.clock);
    } else if (control.kind == CONTROL_ECHO) {
        path_check_hear(&client->path, incoming->size == RELAY_PAYLOAD_LIMIT,
                        control.value & PROBE_ASKS_FOR_PIECES, host->base.clock);
        host->routes[CLIENT_SLOT].sends_pieces = client->path.is_narrow;
    }
    return control.kind == CONTROL_PIECE && udp_host_add_piece(host, CLIENT_SLOT, control, incoming);
}

static bool is_meant_for(const Route *route, const Incoming *incoming, const RelayMessage *message) {
    return route->kind == ROUTE_RELAYED_HOST && route->pass == message->token &&
           address_equal(route->udp.remote, incoming->origin.address);
}

/* A relay that has restarted gives a new pass in the middle of a game. */
static void hear_relay(UdpClient *client, const Incoming *incoming, const RelayMessage *message) {
    Transport *transport = &client->host.base;
    Route *in_use = &client->host.routes[CLIENT_SLOT].route;
    if (message->kind == RELAY_PASS && is_meant_for(in_use, incoming, message)) {
        in_use->pass = message->grant;
    }
    for (size_t i = 0; i < client->racer_count; i++) {
        if (!is_meant_for(&client->racers[i], incoming, message)) {
            continue;
        }
        if (message->kind == RELAY_PASS) {
            client->racers[i].pass = message->grant;
            client->ask_at[i] = transport->clock;
        } else if (message->kind == RELAY_REFUSED && transport->clock >= client->full_relay_counts_from) {
            client->racer_count = 0;
            transport_report_closed(transport, CLIENT_SLOT, DISCONNECT_RELAY_FULL);
        }
    }
}

static bool client_gate(UdpHost *host, Incoming *incoming, Slot *slot) {
    *slot = CLIENT_SLOT;
    RelayMessage message;
    if (incoming->route.kind == ROUTE_DIRECT &&
        relay_message_read(incoming->bytes, incoming->size, &message)) {
        hear_relay((UdpClient *)host, incoming, &message);
        return false;
    }
    ControlHeader control;
    if (control_read(incoming->bytes, incoming->size, &control) &&
        !hear_control((UdpClient *)host, incoming, control)) {
        return false;
    }
    return udp_host_accepts(host, incoming, packet_filter_datagram(incoming->bytes, incoming->size));
}

static bool is_connected(const UdpClient *client) {
    return server_peer(client)->state == ENET_PEER_STATE_CONNECTED;
}

static void check_path(UdpClient *client) {
    UdpHost *host = &client->host;
    Micros now = host->base.clock;
    bool is_stuck = udp_host_hasten(server_peer(client));
    if (!is_connected(client)) {
        return;
    }
    bool is_silent = now - SUSPICIOUS_SILENCE >= host->fast_heard_at && now >= client->path.rests_until;
    if (is_stuck || is_silent) {
        host->fast_heard_at = NEVER;
        path_check_suspect(&client->path, now);
    }
    ProbesDue due = path_check_step(&client->path, now);
    if (due == PROBES_NONE) {
        return;
    }
    const ENetPeer *peer = server_peer(client);
    ControlHeader probe = {CONTROL_PROBE, .token = udp_host_token(peer),
                           .value =
                               peer->outgoingPeerID | (client->path.is_narrow ? PROBE_ASKS_FOR_PIECES : 0)};
    if (due == PROBES_BOTH) {
        udp_host_send_control(host, &host->routes[CLIENT_SLOT].route, probe, RELAY_PAYLOAD_LIMIT);
    }
    udp_host_send_control(host, &host->routes[CLIENT_SLOT].route, probe, 0);
    endpoint_flush(host->endpoint, now);
}

static bool client_read(Transport *transport, unsigned round) {
    UdpClient *client = (UdpClient *)transport;
    bool more = udp_host_service(&client->host, round);
    ask_for_cookies(client);
    check_path(client);
    return more;
}

static void client_flush(Transport *transport) {
    udp_host_flush(transport);
    udp_host_hasten(server_peer((UdpClient *)transport));
}

static void client_drop(Transport *transport, Slot slot, uint32_t code) {
    UdpClient *client = (UdpClient *)transport;
    client->racer_count = 0;
    udp_host_drop(transport, slot, code);
    endpoint_flush(client->host.endpoint, NEVER); /* The client may not come back to do so. */
}

static void start_race(UdpClient *client, const AddressList *addresses, Micros now) {
    client->racer_count = addresses->count;
    client->first_token = randombytes_random();
    client->full_relay_counts_from = now + (addresses->is_relay[0] ? 0 : FULL_RELAY_PATIENCE);
    Micros delay = 0;
    for (size_t i = 0; i < addresses->count; i++) {
        if (i > 0) {
            bool is_first_relay = addresses->is_relay[i] && !addresses->is_relay[i - 1];
            delay = is_first_relay ? MIN(delay + RELAY_HANDICAP, RELAY_START_LIMIT) : delay + HEAD_START;
        }
        client->racers[i] = route_from_list(addresses, i);
        client->ask_at[i] = now + delay;
    }
}

static void client_connect(Transport *transport, const AddressList *addresses) {
    UdpClient *client = (UdpClient *)transport;
    UdpHost *host = &client->host;
    if (client->socket_is_used) {
        enet_peer_reset(server_peer(client));
        endpoint_renew(host->endpoint);
        transport->address = endpoint_socket(host->endpoint)->address;
        transport->descriptor = endpoint_socket(host->endpoint)->descriptor;
    }
    client->socket_is_used = true;
    client->path = PATH_CHECK_IDLE;
    host->fast_heard_at = NEVER;
    start_race(client, addresses, transport->clock);
    transport_report_arriving(transport, CLIENT_SLOT, (Origin){0});
    ask_for_cookies(client);
}

static Micros client_deadline(const Transport *transport) {
    const UdpClient *client = (const UdpClient *)transport;
    Micros resend = udp_host_deadline(&client->host, server_peer(client));
    Micros release = endpoint_deadline(client->host.endpoint);
    Micros due = MIN(MIN(resend, release), is_connected(client) ? client->path.due : NEVER);
    for (size_t i = 0; i < client->racer_count; i++) {
        due = MIN(due, client->ask_at[i]);
    }
    return due;
}

static void client_destroy(Transport *transport) {
    udp_host_close((UdpHost *)transport);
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
    client->random = (Random){seed};
    if (!udp_host_open(&client->host, (Address){0}, WAITING_LIMIT, problem)) {
        transport_destroy(transport);
        return NULL;
    }
    udp_transport_impair(transport, impairment);
    return transport;
}

void udp_transport_impair(Transport *transport, Impairment impairment) {
    UdpClient *client = (UdpClient *)transport;
    endpoint_impair(client->host.endpoint, impairment, &client->random);
}
