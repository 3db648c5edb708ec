/* An ENet host, set up and driven as both ends need. */
#pragma once

#include "common/net/packet_filter.h"
#include "common/net/transport_driver.h"
#include "common/net/udp_socket.h"

typedef struct UdpHost UdpHost;

/* Sees each datagram, in `enet->received*`, and says whether ENet may have it. */
typedef bool UdpGate(UdpHost *host);

struct UdpHost {
    Transport base;
    ENetHost *enet;
    UdpGate *gate;
};

/* Replaces any earlier ENet host and socket, but keeps them on failure. */
bool udp_host_open(UdpHost *host, Address address, size_t waiting_limit, Problem *problem);

/* Sends what is due, reads a batch and reports it. Says whether more may be waiting. */
bool udp_host_service(UdpHost *host);

/* Whether one receive has had its share of time. */
bool udp_host_has_budget(const UdpHost *host, unsigned round);

/* For a gate: whether a screened datagram is for one of the host's connections. Counts it if not. */
bool udp_host_accepts(UdpHost *host, FilteredPacket screened);

/* Brings a peer's resends forward to transport_resend_delay. */
void udp_host_hasten(ENetPeer *peer);

/* When, by the transport's clock, ENet next has something to do for a peer. */
Micros udp_host_deadline(const UdpHost *host, const ENetPeer *peer);

/* These serve as parts of a TransportDriver. */
void udp_host_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size);
void udp_host_flush(Transport *transport);
void udp_host_drop(Transport *transport, Slot slot, uint32_t code);
