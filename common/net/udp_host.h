/* An ENet host on the socket layer, set up and driven as both ends need. */
#pragma once

#include "common/net/endpoint.h"
#include "common/net/enet_platform.h"
#include "common/net/packet_filter.h"
#include "common/net/pieces.h"
#include "common/net/transport_driver.h"

/* How a slot's peer is reached. Only a connection has one, so strangers take no memory. */
typedef struct PeerRoute {
    Route route;
    bool sends_pieces;
    uint8_t datagrams_cut;
    Reassembly *reassembly; /* NULL until a piece comes. */
} PeerRoute;

typedef struct UdpHost UdpHost;

/* Sees each datagram. If ENet is to have it, returns true and says whose it is. */
typedef bool UdpGate(UdpHost *host, Incoming *incoming, Slot *slot);

struct UdpHost {
    Transport base;
    EnetPort port;
    ENetHost *enet;
    Endpoint *endpoint;
    PeerRoute *routes;
    UdpGate *gate;
    Micros fast_heard_at; /* When a fast packet last came, or NEVER. */
    bool has_read_all;    /* In this round. */
};

/* Even after a failure, the host needs closing. */
bool udp_host_open(UdpHost *host, Address address, size_t waiting_limit, Problem *problem);
void udp_host_close(UdpHost *host);

/* The token of a connection's probes and pieces. ENet keeps the ID in the wire's byte order. */
static inline uint32_t udp_host_token(const ENetPeer *peer) {
    return ENET_NET_TO_HOST_32(peer->connectID);
}

/* Gives a slot to a new connection. */
void udp_host_seat(UdpHost *host, Slot slot, const Route *route, Origin origin);

/* These go past ENet, with the next service or flush. The second fills in the version and any status, and
 * pads the datagram to `least_size`. */
void udp_host_send_datagram(UdpHost *host, const Route *route, const uint8_t *bytes, size_t size);
void udp_host_send_control(UdpHost *host, const Route *route, ControlHeader control, size_t least_size);

/* Sends what is due, reads a batch and reports it. Says whether to come back for more. */
bool udp_host_service(UdpHost *host, unsigned round);

/* For a gate: the connection with that number, if it uses the route. Otherwise NULL. */
ENetPeer *udp_host_peer(const UdpHost *host, uint32_t number, const Route *route);

/* For a gate: takes a piece that belongs to the slot. If that completes a datagram, it replaces `incoming`'s
 * bytes and returns true. */
bool udp_host_add_piece(UdpHost *host, Slot slot, ControlHeader piece, Incoming *incoming);

/* For a gate: whether a filtered datagram is for one of the host's connections. Counts it if not. */
bool udp_host_accepts(UdpHost *host, const Incoming *incoming, FilteredPacket filtered);

/* Brings a peer's resends forward to transport_resend_delay. Returns whether a packet has been sent so often
 * that its size may be the cause. */
bool udp_host_hasten(ENetPeer *peer);

/* When, by the transport's clock, ENet next has something to do for a peer. */
Micros udp_host_deadline(const UdpHost *host, const ENetPeer *peer);

/* These serve as parts of a TransportDriver. */
void udp_host_dismiss(Transport *transport, Slot slot, uint32_t code);
void udp_host_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size);
void udp_host_grow(Transport *transport, Slot first_new);
void udp_host_flush(Transport *transport);
void udp_host_drop(Transport *transport, Slot slot, uint32_t code);
