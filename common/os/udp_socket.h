/* A UDP socket for IPv4 and IPv6 that never waits. It says which address a datagram was sent to and how far
 * it has come, and sends from the address that it is told to. */
#pragma once

#include "common/os/network.h"

/* No UDP payload is larger, so none is split even by a tunnel that carries only 1,280 bytes. */
#define DATAGRAM_LIMIT 1232

/* Everything is sent with this hop limit. Each router takes one off, so nobody beyond one can make a datagram
 * arrive with it (RFC 5082). */
#define FULL_HOP_LIMIT 255

/* The most that one call receives. */
#define UDP_BATCH 32

typedef struct UdpPath {
    Address remote;
    Ip local;           /* IP_ANY leaves it to the system. */
    uint32_t interface; /* By which it came. In sending, only IPv6 multicast heeds it. */
} UdpPath;

typedef struct UdpDatagram {
    UdpPath path;
    uint8_t hop_limit; /* With which it arrived. */
    size_t size;
    uint8_t bytes[DATAGRAM_LIMIT];
} UdpDatagram;

typedef struct UdpSocketDesc {
    Address
        address; /* IP_ANY takes both families, or IPv4 on a system without IPv6. Port 0 takes a free one. */
    int buffer_size; /* Each way, as far as the system allows. 0 leaves its default. */
    bool is_shared;  /* Other sockets may have the port too, and each gets the broadcasts. */
    bool broadcasts;
} UdpSocketDesc;

typedef struct UdpSocket {
    Descriptor descriptor;
    Address address; /* Where it is bound. */
} UdpSocket;

bool udp_socket_open(UdpSocket *udp, const UdpSocketDesc *desc, Problem *problem);
void udp_socket_close(UdpSocket *udp);

/* Returns how many had arrived, up to `limit`. Empty and oversized ones are left out. */
size_t udp_socket_receive(const UdpSocket *udp, UdpDatagram *datagrams, size_t limit);

/* Returns how many the system refused, as for want of a route. A full buffer loses them silently. */
size_t udp_socket_send_all(const UdpSocket *udp, const UdpDatagram *datagrams, size_t count);

/* The same for one, of any size. False if it was refused. */
bool udp_socket_send(const UdpSocket *udp, UdpPath path, const uint8_t *bytes, size_t size);
