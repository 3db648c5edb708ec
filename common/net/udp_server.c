/* The listening end of the real network: who gets one of ENet's slots, and what strangers are told. */
#include "common/base/bytes.h"
#include "common/base/util.h"
#include "common/net/lan_beacon.h"
#include "common/net/path_check.h"
#include "common/net/relay_link.h"
#include "common/net/udp_host.h"
#include "common/net/udp_transport.h"

#include <sodium.h>

#define BEACON_PERIOD (30 * MILLISECOND)
#define BEACON_QUESTIONS_PER_READ 16

/* How often clients whose packets go unacknowledged are asked to check their paths. */
#define PROMPT_PERIOD (500 * MILLISECOND)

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
    LanBeacon beacon;
    RelayLink *relay; /* Or NULL. */
    Micros next_beacon_read, next_prompt;
} UdpServer;

/* An address that a relay reports earns no cookie that is good without the relay. */
static uint32_t cookie_for(const UdpServer *server, const Incoming *from, uint32_t periods_ago) {
    Address address = from->origin.address;
    struct {
        Ip ip;
        uint64_t port, route_kind, period;
    } facts = {address.ip, address.port, from->route.kind,
               (uint64_t)(server->host.base.clock / COOKIE_PERIOD) - periods_ago};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&facts, sizeof facts, server->cookie_key);
    return load_u32(hash);
}

static void reply(UdpServer *server, const Incoming *to, ControlKind kind, uint32_t token, uint32_t value) {
    udp_host_send_control(&server->host, &to->route, (ControlHeader){kind, .token = token, .value = value},
                          0);
}

static bool refuse(UdpServer *server, const Incoming *to, FilteredPacket request, DisconnectReason reason) {
    uint8_t bytes[REFUSAL_SIZE];
    packet_filter_write_refusal(request, reason, bytes);
    udp_host_send_datagram(&server->host, &to->route, bytes, sizeof bytes);
    return false;
}

static bool may_tell_status(UdpServer *server, Origin origin) {
    const Transport *transport = &server->host.base;
    return transport->has_status && (!transport->status.is_private || origin.is_neighbour) &&
           address_limiter_take(server->askers, origin, status_rate_each, transport->clock) &&
           token_bucket_take(&server->status_replies, status_rate_all, transport->clock);
}

static void answer_stranger(UdpServer *server, const Incoming *from, ControlHeader request) {
    Transport *transport = &server->host.base;
    if (request.kind == CONTROL_COOKIE_REQUEST && request.version == transport->version) {
        reply(server, from, CONTROL_COOKIE, request.token, cookie_for(server, from, 0));
    } else if (request.kind == CONTROL_COOKIE_REQUEST) {
        transport->counts.disconnects[DISCONNECT_OTHER_VERSION]++;
        reply(server, from, CONTROL_REFUSAL, request.token, DISCONNECT_OTHER_VERSION);
    } else if (request.kind == CONTROL_STATUS_REQUEST && may_tell_status(server, from->origin)) {
        reply(server, from, CONTROL_STATUS, request.token, 0);
    } else {
        transport->counts.dropped_datagrams++;
    }
}

static bool may_arrive(UdpServer *server, const Incoming *from, uint32_t cookie) {
    const Transport *transport = &server->host.base;
    if (cookie != cookie_for(server, from, 0) && cookie != cookie_for(server, from, 1)) {
        return false;
    }
    int64_t burst = MAX(2 * transport->connections_per_address, LEAST_ARRIVAL_BURST);
    return transport->connections_per_address == 0 ||
           address_limiter_take(server->arrivals, from->origin, (Rate){burst, ARRIVAL_PERIOD / burst},
                                transport->clock);
}

static bool admit(UdpServer *server, const Incoming *from, FilteredPacket request, Slot *slot) {
    UdpHost *host = &server->host;
    Transport *transport = &host->base;
    if (!may_arrive(server, from, request.cookie)) {
        transport->counts.dropped_datagrams++;
        return false;
    }
    if (request.refusal != DISCONNECT_NONE) {
        transport->counts.disconnects[request.refusal]++;
        return refuse(server, from, request, request.refusal);
    }
    /* ENet will take the first free slot. */
    *slot = (Slot)host->enet->peerCount;
    for (Slot i = *slot; i-- > 0;) {
        const ENetPeer *peer = &host->enet->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            *slot = i;
        } else if (peer->connectID == request.connect_id &&
                   route_equal(&host->routes[i].route, &from->route)) {
            return false;
        }
    }
    if (*slot == transport->capacity && !transport_make_room(transport, from->origin.address.ip, slot)) {
        return refuse(server, from, request, DISCONNECT_FULL);
    }
    host->enet->peerCount = MAX(host->enet->peerCount, (size_t)*slot + 1);
    udp_host_seat(host, *slot, &from->route, from->origin);
    return true;
}

/* Both clocks refill it, so that neither a paused game nor a hurried one looks like a flood. */
static bool take_datagram_token(Transport *transport, Slot slot) {
    return token_bucket_take(&transport->peer_slots[slot].datagrams, datagram_rate,
                             transport->now + transport->clock);
}

/* Returns whether a piece has completed a datagram. */
static bool hear_probe_or_piece(UdpHost *host, Incoming *incoming, ControlHeader control) {
    bool is_piece = control.kind == CONTROL_PIECE;
    Slot slot = is_piece ? piece_label_unpack(control.value).peer : (Slot)control.value;
    const ENetPeer *peer = udp_host_peer(host, slot, &incoming->route);
    if (!peer || control.token != udp_host_token(peer) || !take_datagram_token(&host->base, slot)) {
        host->base.counts.dropped_datagrams++;
        return false;
    }
    if (is_piece) {
        return udp_host_add_piece(host, slot, control, incoming);
    }
    host->routes[slot].sends_pieces = control.value & PROBE_ASKS_FOR_PIECES;
    control.kind = CONTROL_ECHO;
    udp_host_send_control(host, &host->routes[slot].route, control, incoming->size);
    return false;
}

/* Bounds the work that one peer can give ENet. Forgeries do not count, or they could starve a player. */
static bool is_within_limits(UdpHost *host, const Incoming *incoming, Slot slot) {
    Transport *transport = &host->base;
    ENetPeer *peer = &host->enet->peers[slot];
    if (!packet_filter_sign(incoming->bytes, incoming->size, peer->connectID) ||
        !take_datagram_token(transport, slot)) {
        transport->counts.dropped_datagrams++;
        return false;
    }
    if (peer->channels &&
        enet_list_size(&peer->channels[CHANNEL_RELIABLE].incomingReliableCommands) > EARLY_PACKETS_LIMIT) {
        transport_evict(transport, slot, DISCONNECT_FLOODING);
        return false;
    }
    host->port.is_verified = true;
    host->port.checksum = packet_filter_carried_checksum(incoming->bytes);
    return true;
}

static bool server_gate(UdpHost *host, Incoming *incoming, Slot *slot) {
    UdpServer *server = (UdpServer *)host;
    if (incoming->origin.address.port == 0) {
        host->base.counts.dropped_datagrams++;
        return false;
    }
    if (server->relay && relay_link_hear(server->relay, incoming, host->base.clock)) {
        return false;
    }
    ControlHeader control;
    if (control_read(incoming->bytes, incoming->size, &control)) {
        if (control.kind != CONTROL_PROBE && control.kind != CONTROL_PIECE) {
            answer_stranger(server, incoming, control);
            return false;
        }
        if (!hear_probe_or_piece(host, incoming, control)) {
            return false;
        }
    }
    FilteredPacket filtered = packet_filter_datagram(incoming->bytes, incoming->size);
    if (filtered.verdict == VERDICT_CONNECT) {
        return admit(server, incoming, filtered, slot);
    }
    *slot = filtered.peer;
    return udp_host_accepts(host, incoming, filtered) && is_within_limits(host, incoming, filtered.peer);
}

static void tend_peers(UdpServer *server) {
    UdpHost *host = &server->host;
    Transport *transport = &host->base;
    bool may_prompt = transport->clock >= server->next_prompt;
    size_t slot = 0;
    for (size_t left = transport->peer_slots_taken; left > 0; slot++) {
        PeerSlotState state = transport->peer_slots[slot].state;
        if (state == PEER_SLOT_FREE) {
            continue;
        }
        left--;
        ENetPeer *peer = &host->enet->peers[slot];
        const PeerRoute *to = &host->routes[slot];
        if (udp_host_hasten(peer) && may_prompt && state == PEER_SLOT_SETTLED && !to->sends_pieces) {
            udp_host_send_control(host, &to->route,
                                  (ControlHeader){CONTROL_PROBE, .token = udp_host_token(peer)}, 0);
            server->next_prompt = transport->clock + PROMPT_PERIOD;
        }
        /* ENet lets go of one that never finished connecting without an event. */
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            transport_report_closed(transport, (Slot)slot, CODE_TIMED_OUT);
        }
    }
    /* ENet walks all its slots several times in each call, so it is not shown those after the last in use. */
    host->enet->peerCount = slot;
}

static void answer_searches(UdpServer *server) {
    const Transport *transport = &server->host.base;
    if (transport->peer_slots_taken > 0 && transport->clock < server->next_beacon_read) {
        return;
    }
    server->next_beacon_read = transport->clock + BEACON_PERIOD;
    Incoming question;
    for (int i = 0; i < BEACON_QUESTIONS_PER_READ && lan_beacon_next(&server->beacon, &question); i++) {
        ControlHeader request;
        if (control_read(question.bytes, question.size, &request) && request.kind == CONTROL_STATUS_REQUEST) {
            answer_stranger(server, &question, request);
        }
    }
}

static bool server_read(Transport *transport, unsigned round) {
    UdpServer *server = (UdpServer *)transport;
    if (round == 0) {
        tend_peers(server);
        answer_searches(server);
    }
    return udp_host_service(&server->host, round);
}

static void server_destroy(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    relay_link_destroy(server->relay, transport->clock);
    udp_host_close(&server->host);
    lan_beacon_close(&server->beacon);
    address_limiter_destroy(server->arrivals);
    address_limiter_destroy(server->askers);
}

static const TransportDriver server_driver = {
    .read = server_read,
    .send = udp_host_send,
    .flush = udp_host_flush,
    .close = udp_host_dismiss,
    .drop = udp_host_drop,
    .grow = udp_host_grow,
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
    server->beacon.socket.descriptor = NO_DESCRIPTOR;
    server->host.gate = server_gate;
    if (!udp_host_open(&server->host, address, WAITING_LIMIT, problem)) {
        transport_destroy(transport);
        return NULL;
    }
    lan_beacon_open(&server->beacon, transport->address);
    transport->beacon = server->beacon.socket.descriptor;
    crypto_shorthash_keygen(server->cookie_key);
    server->arrivals = address_limiter_create();
    server->askers = address_limiter_create();
    return transport;
}

void udp_transport_call_relay(Transport *transport, const RelayLinkDesc *desc) {
    UdpServer *server = (UdpServer *)transport;
    server->relay = relay_link_create(desc, server->host.endpoint);
}

Micros udp_transport_step_relay(Transport *transport, bool is_listed) {
    UdpServer *server = (UdpServer *)transport;
    transport->status.protocol_version = transport->version;
    Micros due = relay_link_step(server->relay, is_listed ? &transport->status : NULL, transport->clock);
    endpoint_flush(server->host.endpoint, transport->clock);
    return due - transport->clock;
}

const RelayView *udp_transport_relay(const Transport *transport) {
    return relay_link_view(((const UdpServer *)transport)->relay);
}
