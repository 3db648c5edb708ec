#include "common/net/udp_host.h"

#include "common/base/util.h"
#include "common/net/udp_transport.h"

#include <enet/time.h>
#include <stdlib.h>

/* The first few rounds are allowed however slow the machine. */
#define DATAGRAMS_PER_ROUND 256
#define FREE_ROUNDS 8
#define READ_BUDGET (4 * MILLISECOND)

#define SUSPICIOUS_ATTEMPTS 4

/* What ENet gives a peer that has never been connected. */
#define NO_SESSION 0xff

static uint32_t milliseconds(Micros time) {
    return (uint32_t)(time / MILLISECOND);
}

static UdpHost *host_of(EnetPort *port) {
    return (UdpHost *)((char *)port - offsetof(UdpHost, port));
}

static size_t receive_for_enet(EnetPort *port, Slot *slot, uint8_t *bytes) {
    UdpHost *host = host_of(port);
    for (Incoming incoming; endpoint_next(host->endpoint, host->base.clock, &incoming);) {
        if (host->gate(host, &incoming, slot)) {
            memcpy(bytes, incoming.bytes, incoming.size);
            return incoming.size;
        }
    }
    host->has_read_all = true;
    return 0;
}

static void send_in_pieces(UdpHost *host, Slot slot, const uint8_t *bytes, size_t size) {
    const ENetPeer *peer = &host->enet->peers[slot];
    PeerRoute *to = &host->routes[slot];
    for (PieceLabel label = {peer->outgoingPeerID, to->datagrams_cut++, 0, (uint16_t)size};
         piece_size(label) > 0; label.index++) {
        uint8_t piece[SMALL_DATAGRAM_LIMIT];
        control_write(
            (ControlHeader){CONTROL_PIECE, host->base.version, udp_host_token(peer), piece_label_pack(label)},
            piece);
        memcpy(piece + CONTROL_SIZE, bytes + (size_t)label.index * PIECE_PAYLOAD, piece_size(label));
        udp_host_send_datagram(host, &to->route, piece, CONTROL_SIZE + piece_size(label));
    }
}

static void send_for_enet(EnetPort *port, Slot slot, const uint8_t *bytes, size_t size) {
    UdpHost *host = host_of(port);
    if (host->routes[slot].sends_pieces && size > SMALL_DATAGRAM_LIMIT) {
        send_in_pieces(host, slot, bytes, size);
    } else {
        udp_host_send_datagram(host, &host->routes[slot].route, bytes, size);
    }
}

/* Comes before any function of ENet's that may send, receive or read the clock. */
static void enter_enet(UdpHost *host) {
    host->port.now = host->base.clock;
    enet_platform_use(&host->port);
}

void udp_host_grow(Transport *transport, Slot first_new) {
    ENetHost *enet = ((UdpHost *)transport)->enet;
    for (Slot slot = first_new; slot < transport->capacity; slot++) {
        ENetPeer *peer = &enet->peers[slot];
        *peer = (ENetPeer){.host = enet,
                           .incomingPeerID = slot,
                           .outgoingSessionID = NO_SESSION,
                           .incomingSessionID = NO_SESSION};
        enet_list_clear(&peer->acknowledgements);
        enet_list_clear(&peer->sentReliableCommands);
#if ENET_VERSION < ENET_VERSION_CREATE(1, 3, 18)
        enet_list_clear(&peer->sentUnreliableCommands);
#else
        enet_list_clear(&peer->outgoingSendReliableCommands);
#endif
        enet_list_clear(&peer->outgoingCommands);
        enet_list_clear(&peer->dispatchedCommands);
        enet_peer_reset(peer);
    }
}

bool udp_host_open(UdpHost *host, Address address, size_t waiting_limit, Problem *problem) {
    Transport *transport = &host->base;
    transport->has_real_clock = true;
    host->port = (EnetPort){.receive = receive_for_enet, .send = send_for_enet};
    host->routes = transport_allocate_slots(transport, sizeof(PeerRoute));
    enter_enet(host);
    ENetHost *enet = host->enet = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (!enet || !enet_platform_serves(enet)) {
        return problem_set(problem, "this system's ENet library cannot use Gloam's sockets; build Gloam with "
                                    "-DGLOAM_ENET_SOURCE=FOLDER");
    }
    enet->mtu = CHANNEL_MTU;
    enet->maximumPacketSize = PACKET_LIMIT;
    enet->maximumWaitingData = waiting_limit;
    enet->checksum = enet_platform_checksum;
    /* ENet cannot add peers to a host, and would touch all that it was given at the start. */
    enet_free(enet->peers);
    enet->peers = transport_allocate_slots(transport, sizeof(ENetPeer));
    udp_host_grow(transport, 0);
    host->endpoint = endpoint_open(
        &(EndpointDesc){address, transport->is_server, &transport->traffic, &transport->counts.socket_errors},
        problem);
    if (host->endpoint) {
        transport->address = endpoint_socket(host->endpoint)->address;
        transport->descriptor = endpoint_socket(host->endpoint)->descriptor;
    }
    return host->endpoint != NULL;
}

void udp_host_close(UdpHost *host) {
    enet_host_destroy(host->enet);
    endpoint_close(host->endpoint);
    for (Slot slot = 0; slot < host->base.capacity; slot++) {
        free(host->routes[slot].reassembly);
    }
    free(host->routes);
}

void udp_host_seat(UdpHost *host, Slot slot, const Route *route, Origin origin) {
    free(host->routes[slot].reassembly);
    host->routes[slot] = (PeerRoute){.route = *route};
    transport_report_arriving(&host->base, slot, origin);
}

void udp_host_send_datagram(UdpHost *host, const Route *route, const uint8_t *bytes, size_t size) {
    endpoint_send(host->endpoint, route, bytes, size, host->base.clock);
}

void udp_host_send_control(UdpHost *host, const Route *route, ControlHeader control, size_t least_size) {
    uint8_t bytes[DATAGRAM_LIMIT];
    memset(bytes, 0, least_size);
    control.version = host->base.version;
    size_t size = control_write(control, bytes);
    if (control.kind == CONTROL_STATUS) {
        control_write_status(&host->base.status, bytes);
    }
    udp_host_send_datagram(host, route, bytes, MAX(size, least_size));
}

static void report_packet(UdpHost *host, const ENetPeer *peer, uint8_t channel, ENetPacket *packet) {
    if (channel == CHANNEL_FAST) {
        host->fast_heard_at = host->base.clock;
    }
    transport_report_packet(&host->base, peer->incomingPeerID, (Channel)channel, packet->data,
                            packet->dataLength);
    enet_packet_destroy(packet);
}

static void report_event(UdpHost *host, const ENetEvent *event) {
    ENetPeer *peer = event->peer;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        report_packet(host, peer, event->channelID, event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_ping_interval(peer, milliseconds(PING_INTERVAL));
        enet_peer_timeout(peer, 0, milliseconds(ACKNOWLEDGEMENT_TIMEOUT),
                          milliseconds(ACKNOWLEDGEMENT_TIMEOUT));
        transport_report_connected(&host->base, peer->incomingPeerID);
    } else {
        transport_report_closed(&host->base, peer->incomingPeerID, event->data);
    }
}

static bool has_budget(const UdpHost *host, unsigned round) {
    return round < FREE_ROUNDS || (host->base.has_real_clock && clock_now() - host->base.clock < READ_BUDGET);
}

bool udp_host_service(UdpHost *host, unsigned round) {
    enter_enet(host);
    /* Otherwise each join or leave is followed by a reliable command to every peer. */
    host->enet->recalculateBandwidthLimits = 0;
    bool may_read = has_budget(host, round);
    endpoint_allow(host->endpoint, may_read ? DATAGRAMS_PER_ROUND : 0);
    host->has_read_all = false;
    ENetEvent event;
    int found = enet_host_service(host->enet, &event, 0);
    endpoint_flush(host->endpoint, host->base.clock);
    for (; found > 0; found = enet_host_check_events(host->enet, &event)) {
        report_event(host, &event);
    }
    return endpoint_has_unread(host->endpoint) ||
           (may_read && !(host->has_read_all && endpoint_is_drained(host->endpoint)));
}

ENetPeer *udp_host_peer(const UdpHost *host, uint32_t number, const Route *route) {
    bool exists = number < host->base.capacity &&
                  host->enet->peers[number].state != ENET_PEER_STATE_DISCONNECTED &&
                  route_equal(&host->routes[number].route, route);
    return exists ? &host->enet->peers[number] : NULL;
}

bool udp_host_add_piece(UdpHost *host, Slot slot, ControlHeader piece, Incoming *incoming) {
    PeerRoute *from = &host->routes[slot];
    if (!from->reassembly) {
        from->reassembly = allocate(1, sizeof *from->reassembly);
    }
    PieceLabel label = piece_label_unpack(piece.value);
    incoming->bytes = reassembly_add(from->reassembly, label, incoming->bytes + CONTROL_SIZE,
                                     incoming->size - CONTROL_SIZE);
    incoming->size = label.size;
    return incoming->bytes != NULL;
}

bool udp_host_accepts(UdpHost *host, const Incoming *incoming, FilteredPacket filtered) {
    bool is_traffic = filtered.verdict == VERDICT_TRAFFIC || filtered.verdict == VERDICT_DISCONNECT;
    ENetPeer *peer = is_traffic ? udp_host_peer(host, filtered.peer, &incoming->route) : NULL;
    if (!peer || (filtered.has_settings &&
                  !packet_filter_ignore_settings(incoming->bytes, incoming->size, peer->connectID))) {
        host->base.counts.dropped_datagrams++;
        return false;
    }
    /* ENet would throw away the peer's last words, if they came in the same batch. */
    if (filtered.verdict == VERDICT_DISCONNECT &&
        host->base.peer_slots[filtered.peer].state == PEER_SLOT_SETTLED) {
        uint8_t channel;
        for (ENetPacket *packet; (packet = enet_peer_receive(peer, &channel));) {
            report_packet(host, peer, channel, packet);
        }
    }
    return true;
}

/* ENet has no setting for this, so it is done to the commands that await acknowledgement. */
bool udp_host_hasten(ENetPeer *peer) {
    bool is_stuck = false;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        uint32_t longest =
            milliseconds(transport_resend_delay(peer->roundTripTime * MILLISECOND, command->sendAttempts));
        command->roundTripTimeout = MIN(command->roundTripTimeout, longest);
        uint32_t due = command->sentTime + command->roundTripTimeout;
        if (node == enet_list_begin(sent) || ENET_TIME_LESS(due, peer->nextTimeout)) {
            peer->nextTimeout = due;
        }
        is_stuck |= command->packet && command->sendAttempts >= SUSPICIOUS_ATTEMPTS;
    }
    return is_stuck;
}

Micros udp_host_deadline(const UdpHost *host, const ENetPeer *peer) {
    if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
        return NEVER;
    }
    bool awaits = peer->sentReliableCommands.sentinel.next != &peer->sentReliableCommands.sentinel;
    uint32_t due = awaits ? peer->nextTimeout : peer->lastReceiveTime + peer->pingInterval;
    int32_t wait_ms = (int32_t)(due - host->enet->serviceTime);
    return host->base.clock + CLAMP(wait_ms * MILLISECOND, MILLISECOND, PING_INTERVAL);
}

static void shrink_backlog(ENetPacket *packet) {
    ((PeerSlot *)packet->userData)->backlog -= BACKLOG_COST(packet->dataLength);
}

void udp_host_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    bool reliable = channel == CHANNEL_RELIABLE;
    ENetPacket *packet =
        enet_packet_create(bytes, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (reliable) {
        transport->peer_slots[slot].backlog += BACKLOG_COST(size);
        packet->userData = &transport->peer_slots[slot];
        packet->freeCallback = shrink_backlog;
    }
    if (enet_peer_send(&((UdpHost *)transport)->enet->peers[slot], (uint8_t)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void udp_host_flush(Transport *transport) {
    UdpHost *host = (UdpHost *)transport;
    enter_enet(host);
    enet_host_flush(host->enet);
    endpoint_flush(host->endpoint, transport->clock);
}

void udp_host_dismiss(Transport *transport, Slot slot, uint32_t code) {
    UdpHost *host = (UdpHost *)transport;
    enter_enet(host);
    enet_peer_disconnect_later(&host->enet->peers[slot], code);
}

void udp_host_drop(Transport *transport, Slot slot, uint32_t code) {
    UdpHost *host = (UdpHost *)transport;
    enter_enet(host);
    enet_peer_disconnect_now(&host->enet->peers[slot], code);
    endpoint_flush(host->endpoint, transport->clock);
}

void udp_transport_follow_now(Transport *transport) {
    transport->has_real_clock = false;
}
