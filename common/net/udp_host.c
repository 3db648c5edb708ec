#include "common/net/udp_host.h"

#include "common/base/util.h"
#include "common/net/udp_transport.h"

#include <enet/time.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* A round reads up to 256 datagrams. The first few are allowed however slow the machine. */
#define FREE_ROUNDS 8
#define READ_BUDGET (4 * MILLISECOND)
#define FLUSH_ATTEMPTS 64
#define CLOCK_TOLERANCE_MS 4

/* ENet's hook is given no pointer of ours. */
static _Thread_local UdpHost *host_in_service;

Address address_from_enet(ENetAddress address) {
    return (Address){ip_from_v4(ENET_NET_TO_HOST_32(address.host)), address.port};
}

ENetAddress address_to_enet(Address address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(ip_to_v4(address.ip)), address.port};
}

static const char *cure_for(int error) {
    switch (error) {
    case EADDRINUSE:
        return "; stop the program that has the port, or choose another port";
    case EACCES:
        return "; choose a port from 1024 up";
    case EADDRNOTAVAIL:
        return "; choose one of this machine's addresses, or 0.0.0.0 for all";
    default:
        return "";
    }
}

bool udp_socket_bind(ENetSocket socket, Address *address, Problem *problem) {
    /* An empty or huge datagram ends ENet's reading, and starting again scans every peer: a cheap flood. */
    socket_restrict(socket, ENET_PROTOCOL_MAXIMUM_MTU);
    ENetAddress bound = address_to_enet(*address);
    if (enet_socket_bind(socket, &bound) != 0 || enet_socket_get_address(socket, &bound) != 0) {
        int error = errno;
        return problem_set(problem, "cannot use UDP port %u on %s: %s%s", address->port,
                           ip_text(address->ip).text, strerror(error), cure_for(error));
    }
    *address = address_from_enet(bound);
    return true;
}

bool udp_socket_send(ENetSocket socket, Address to, uint8_t *bytes, size_t size) {
    ENetAddress address = address_to_enet(to);
    ENetBuffer buffer = {.dataLength = size};
    buffer.data = bytes;
    return enet_socket_send(socket, &address, &buffer, 1) >= 0;
}

static int intercept(ENetHost *enet, ENetEvent *event) {
    (void)event;
    return host_in_service->gate(host_in_service, address_from_enet(enet->receivedAddress)) ? 0 : 1;
}

static uint32_t milliseconds(Micros time) {
    return (uint32_t)(time / MILLISECOND);
}

/* ENet counts from the calendar, which can jump. Every thread shares its base, so it is moved only when it is
 * wrong; and by the clock of this instant, since a stale reading would turn it back. */
static void correct_clock(const UdpHost *host) {
    uint32_t right = milliseconds(host->base.has_real_clock ? clock_now() : host->base.clock);
    if (llabs((int32_t)(enet_time_get() - right)) > CLOCK_TOLERANCE_MS) {
        enet_time_set(right);
    }
}

bool udp_host_open(UdpHost *host, Address address, size_t waiting_limit, Problem *problem) {
    enet_initialize();
    ENetHost *enet = enet_host_create(NULL, host->base.capacity, CHANNEL_COUNT, 0, 0);
    if (!enet) {
        return problem_set(problem, "cannot make a UDP socket: %s", strerror(errno));
    }
    if (!udp_socket_bind(enet->socket, &address, problem)) {
        enet_host_destroy(enet);
        return false;
    }
    enet->mtu = CHANNEL_MTU;
    enet->maximumPacketSize = PACKET_LIMIT;
    enet->maximumWaitingData = waiting_limit;
    enet->checksum = packet_filter_checksum;
    enet->intercept = intercept;
    enet->randomSeed = randombytes_random();
    for (size_t i = 0; i < enet->peerCount; i++) {
        enet_peer_reset(&enet->peers[i]); /* Only now does it take the host's MTU. */
    }
    if (host->enet) {
        enet_host_destroy(host->enet);
    }
    host->enet = enet;
    host->base.address = address;
    host->base.descriptor = enet->socket;
    return true;
}

void udp_host_send_datagram(UdpHost *host, Address to, uint8_t *bytes, size_t size) {
    host->base.counts.socket_errors += !udp_socket_send(host->base.descriptor, to, bytes, size);
    transport_count_out(&host->base, 1, size);
}

void udp_host_send_control(UdpHost *host, Address to, ControlHeader control) {
    uint8_t bytes[CONTROL_STATUS_SIZE];
    control.version = host->base.version;
    size_t size = control_write(control, bytes);
    if (control.kind == CONTROL_STATUS) {
        control_write_status(&host->base.status, bytes);
    }
    udp_host_send_datagram(host, to, bytes, size);
}

static void count_sent(UdpHost *host) {
    transport_count_out(&host->base, host->enet->totalSentPackets, host->enet->totalSentData);
    host->enet->totalSentPackets = host->enet->totalSentData = 0;
}

static void report_packet(UdpHost *host, const ENetPeer *peer, uint8_t channel, ENetPacket *packet) {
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

bool udp_host_service(UdpHost *host) {
    correct_clock(host);
    /* Otherwise each join or leave is followed by a reliable command to every peer. */
    host->enet->recalculateBandwidthLimits = 0;
    host_in_service = host;
    errno = 0;
    ENetEvent event;
    int found = enet_host_service(host->enet, &event, 0);
    bool drained = found >= 0 && errno == EWOULDBLOCK;
    host->base.counts.socket_errors += found < 0;
    count_sent(host);
    for (; found > 0; found = enet_host_check_events(host->enet, &event)) {
        report_event(host, &event);
    }
    return !drained;
}

bool udp_host_has_budget(const UdpHost *host, unsigned round) {
    return round < FREE_ROUNDS || (host->base.has_real_clock && clock_now() - host->base.clock < READ_BUDGET);
}

bool udp_host_accepts(UdpHost *host, Address from, FilteredPacket filtered) {
    bool is_traffic = filtered.verdict == VERDICT_TRAFFIC || filtered.verdict == VERDICT_DISCONNECT;
    ENetPeer *peer =
        is_traffic && filtered.peer < host->base.capacity ? &host->enet->peers[filtered.peer] : NULL;
    if (!peer || peer->state == ENET_PEER_STATE_DISCONNECTED ||
        !address_equal(address_from_enet(peer->address), from) ||
        (filtered.has_settings &&
         !packet_filter_ignore_settings(host->enet->receivedData, host->enet->receivedDataLength,
                                        peer->connectID))) {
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
void udp_host_hasten(ENetPeer *peer) {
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
    }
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

/* ENet silently gives up at the first peer that the system refuses. The next pass gets beyond it. */
void udp_host_flush(Transport *transport) {
    UdpHost *host = (UdpHost *)transport;
    correct_clock(host);
    for (int attempt = 0; attempt < FLUSH_ATTEMPTS; attempt++) {
        errno = 0;
        enet_host_flush(host->enet);
        if (errno == 0 || errno == EWOULDBLOCK) {
            break;
        }
        transport->counts.socket_errors++;
    }
    count_sent(host);
}

void udp_host_drop(Transport *transport, Slot slot, uint32_t code) {
    UdpHost *host = (UdpHost *)transport;
    correct_clock(host);
    enet_peer_disconnect_now(&host->enet->peers[slot], code);
    count_sent(host);
}

void udp_transport_follow_now(Transport *transport) {
    transport->has_real_clock = false;
}
