/* The listening end of the real network: who gets one of ENet's slots, and what strangers are told. */
#include "common/base/bytes.h"
#include "common/base/util.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <sodium.h>

#define SOCKET_BUFFER_SIZE (4 << 20)

/* What one peer can make ENet hold, of packets that came out of order or are not yet taken. */
#define WAITING_LIMIT ((size_t)64 * 1024)

/* A cookie is good for the period that it was made in, and the next. */
#define COOKIE_PERIOD (30 * SECOND)

/* An address may connect twice as often as it has connections, in this time. */
#define ARRIVAL_PERIOD (10 * SECOND)
#define LEAST_ARRIVAL_BURST 32

/* Reliable packets that wait for an earlier one. ENet walks their list for each further one that comes. */
#define EARLY_PACKETS_LIMIT 256

/* Above the listener's limit on messages. This one also covers what is not a message, such as pings. */
static const Rate datagram_rate = {.burst = 1500, .interval = SECOND / 200};

static const Rate status_rate_each = {.burst = 20, .interval = SECOND / 10};
static const Rate status_rate_all = {.burst = 500, .interval = SECOND / 1000};

typedef struct UdpServer {
    UdpHost host;
    uint8_t cookie_key[crypto_shorthash_KEYBYTES];
    AddressLimiter *arrivals, *askers;
    TokenBucket status_replies;
} UdpServer;

static uint32_t cookie_for(const UdpServer *server, Address address, uint32_t periods_ago) {
    uint64_t facts[] = {ip_hash(0, address.ip), address.port,
                        (uint64_t)(server->host.base.clock / COOKIE_PERIOD) - periods_ago};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)facts, sizeof facts, server->cookie_key);
    return load_u32(hash);
}

static void reply(UdpServer *server, Address to, ControlKind kind, uint32_t token, uint32_t value) {
    udp_host_send_control(&server->host, to, (ControlHeader){kind, .token = token, .value = value});
}

static bool refuse(UdpServer *server, Address from, FilteredPacket request, DisconnectReason reason) {
    uint8_t bytes[REFUSAL_SIZE];
    packet_filter_write_refusal(request, reason, bytes);
    udp_host_send_datagram(&server->host, from, bytes, sizeof bytes);
    return false;
}

static bool may_tell_status(UdpServer *server, Ip ip) {
    const Transport *transport = &server->host.base;
    return transport->has_status && (!transport->status.is_private || ip_is_local(ip)) &&
           address_limiter_take(server->askers, ip, status_rate_each, transport->clock) &&
           token_bucket_take(&server->status_replies, status_rate_all, transport->clock);
}

static void answer_control(UdpServer *server, Address from, ControlHeader request) {
    Transport *transport = &server->host.base;
    if (request.kind == CONTROL_COOKIE_REQUEST && request.version == transport->version) {
        reply(server, from, CONTROL_COOKIE, request.token, cookie_for(server, from, 0));
    } else if (request.kind == CONTROL_COOKIE_REQUEST) {
        transport->counts.disconnects[DISCONNECT_OTHER_VERSION]++;
        reply(server, from, CONTROL_REFUSAL, request.token, DISCONNECT_OTHER_VERSION);
    } else if (request.kind == CONTROL_STATUS_REQUEST && may_tell_status(server, from.ip)) {
        reply(server, from, CONTROL_STATUS, request.token, 0);
    } else {
        transport->counts.dropped_datagrams++;
    }
}

static bool may_arrive(UdpServer *server, Address from, uint32_t cookie) {
    const Transport *transport = &server->host.base;
    if (cookie != cookie_for(server, from, 0) && cookie != cookie_for(server, from, 1)) {
        return false;
    }
    int64_t burst = MAX(2 * transport->connections_per_address, LEAST_ARRIVAL_BURST);
    return transport->connections_per_address == 0 ||
           address_limiter_take(server->arrivals, from.ip, (Rate){burst, ARRIVAL_PERIOD / burst},
                                transport->clock);
}

static bool admit(UdpServer *server, Address from, FilteredPacket request) {
    Transport *transport = &server->host.base;
    if (!may_arrive(server, from, request.cookie)) {
        transport->counts.dropped_datagrams++;
        return false;
    }
    if (request.refusal != DISCONNECT_NONE) {
        transport->counts.disconnects[request.refusal]++;
        return refuse(server, from, request, request.refusal);
    }
    /* ENet will take the first free slot. */
    Slot slot = transport->capacity;
    for (Slot i = transport->capacity; i-- > 0;) {
        const ENetPeer *peer = &server->host.enet->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            slot = i;
        } else if (peer->connectID == request.connect_id &&
                   address_equal(transport->peer_slots[i].address, from)) {
            return false;
        }
    }
    if (slot == transport->capacity && !transport_make_room(transport, from.ip, &slot)) {
        return refuse(server, from, request, DISCONNECT_FULL);
    }
    transport_report_arriving(transport, slot, from);
    return true;
}

/* Bounds the work that one peer can give ENet. Forgeries do not count, or they could starve a player. */
static bool is_within_limits(UdpHost *host, Slot slot) {
    Transport *transport = &host->base;
    ENetPeer *peer = &host->enet->peers[slot];
    /* Both clocks refill it, so that neither a paused game nor a hurried one looks like a flood. */
    if (!packet_filter_sign(host->enet->receivedData, host->enet->receivedDataLength, peer->connectID) ||
        !token_bucket_take(&transport->peer_slots[slot].datagrams, datagram_rate,
                           transport->now + transport->clock)) {
        transport->counts.dropped_datagrams++;
        return false;
    }
    if (peer->channels &&
        enet_list_size(&peer->channels[CHANNEL_RELIABLE].incomingReliableCommands) > EARLY_PACKETS_LIMIT) {
        transport_evict(transport, slot, DISCONNECT_FLOODING);
        return false;
    }
    return true;
}

static bool server_gate(UdpHost *host, Address from) {
    UdpServer *server = (UdpServer *)host;
    const uint8_t *bytes = host->enet->receivedData;
    size_t size = host->enet->receivedDataLength;
    transport_count_in(&host->base, size);
    ControlHeader control;
    if (from.port == 0) {
        host->base.counts.dropped_datagrams++;
        return false;
    }
    if (control_read(bytes, size, &control)) {
        answer_control(server, from, control);
        return false;
    }
    FilteredPacket filtered = packet_filter_datagram(bytes, size);
    return filtered.verdict == VERDICT_CONNECT
               ? admit(server, from, filtered)
               : udp_host_accepts(host, from, filtered) && is_within_limits(host, filtered.peer);
}

static void tend_peers(UdpHost *host) {
    Transport *transport = &host->base;
    for (size_t slot = 0, left = transport->peer_slots_taken; left > 0; slot++) {
        if (transport->peer_slots[slot].state == PEER_SLOT_FREE) {
            continue;
        }
        left--;
        ENetPeer *peer = &host->enet->peers[slot];
        udp_host_hasten(peer);
        /* ENet lets go of one that never finished connecting without an event. */
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            transport_report_closed(transport, (Slot)slot, CODE_TIMED_OUT);
        }
    }
}

static bool server_read(Transport *transport, unsigned round) {
    UdpHost *host = (UdpHost *)transport;
    if (round == 0) {
        tend_peers(host);
    }
    return udp_host_service(host) && udp_host_has_budget(host, round);
}

static void server_close(Transport *transport, Slot slot, uint32_t code) {
    enet_peer_disconnect_later(&((UdpHost *)transport)->enet->peers[slot], code);
}

static void server_destroy(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    enet_host_destroy(server->host.enet);
    address_limiter_destroy(server->arrivals);
    address_limiter_destroy(server->askers);
}

static const TransportDriver server_driver = {
    .read = server_read,
    .send = udp_host_send,
    .flush = udp_host_flush,
    .close = server_close,
    .drop = udp_host_drop,
    .destroy = server_destroy,
};

Transport *udp_transport_listen(Address address, uint16_t capacity, Problem *problem) {
    if (capacity == 0 || capacity > UDP_CAPACITY_LIMIT) {
        problem_set(problem, "cannot hold %u connections; ENet allows from 1 to %d", capacity,
                    UDP_CAPACITY_LIMIT);
        return NULL;
    }
    UdpServer *server = transport_create(sizeof *server, &server_driver, capacity);
    Transport *transport = &server->host.base;
    transport->has_real_clock = true;
    server->host.gate = server_gate;
    if (!udp_host_open(&server->host, address, WAITING_LIMIT, problem)) {
        transport_destroy(transport);
        return NULL;
    }
    enet_socket_set_option(transport->descriptor, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);
    enet_socket_set_option(transport->descriptor, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_SIZE);
    crypto_shorthash_keygen(server->cookie_key);
    server->arrivals = address_limiter_create();
    server->askers = address_limiter_create();
    return transport;
}
