/* An ENet host and its socket, set up and driven as both ends need. */
#pragma once

#include "common/net/packet_filter.h"
#include "common/net/transport_driver.h"

Address address_from_enet(ENetAddress address);
ENetAddress address_to_enet(Address address);

/* Replaces port 0 with the one that was given. */
bool udp_socket_bind(ENetSocket socket, Address *address, Problem *problem);

/* Never waits. False if the system refused it. */
bool udp_socket_send(ENetSocket socket, Address to, uint8_t *bytes, size_t size);

typedef struct UdpHost UdpHost;

/* Sees each datagram, in `enet->received*`, and says whether ENet may have it. */
typedef bool UdpGate(UdpHost *host, Address from);

struct UdpHost {
    Transport base;
    ENetHost *enet;
    UdpGate *gate;
};

/* Replaces any earlier ENet host and socket, but keeps them on failure. */
bool udp_host_open(UdpHost *host, Address address, size_t waiting_limit, Problem *problem);

/* These go past ENet, at once. The second fills in the version, and any status. */
void udp_host_send_datagram(UdpHost *host, Address to, uint8_t *bytes, size_t size);
void udp_host_send_control(UdpHost *host, Address to, ControlHeader control);

/* Sends what is due, reads a batch and reports it. Says whether more may be waiting. */
bool udp_host_service(UdpHost *host);

/* Whether one receive has had its share of time. */
bool udp_host_has_budget(const UdpHost *host, unsigned round);

/* For a gate: whether a filtered datagram is for one of the host's connections. Counts it if not. */
bool udp_host_accepts(UdpHost *host, Address from, FilteredPacket filtered);

/* Brings a peer's resends forward to transport_resend_delay. */
void udp_host_hasten(ENetPeer *peer);

/* When, by the transport's clock, ENet next has something to do for a peer. */
Micros udp_host_deadline(const UdpHost *host, const ENetPeer *peer);

/* These serve as parts of a TransportDriver. */
void udp_host_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size);
void udp_host_flush(Transport *transport);
void udp_host_drop(Transport *transport, Slot slot, uint32_t code);
