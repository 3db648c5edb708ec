/* The seam under the secure channel: ENet in the programs, a seeded lossy network in tests. */
#pragma once

#include "common/crypto/session.h"
#include "common/net/address.h"
#include "common/net/disconnect_reason.h"
#include "common/os/udp_socket.h"

#define PROTOCOL_VERSION 2

/* A connection's number, below its transport's capacity. */
typedef uint16_t Slot;

#define IP_UDP_HEADER_SIZE 28

/* As on the wire, with IP and UDP headers. */
typedef struct Traffic {
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
} Traffic;

/* Since the transport was made. */
typedef struct TransportCounts {
    uint64_t disconnects[DISCONNECT_COUNT]; /* Refusals and closes by this end. */
    uint64_t dropped_datagrams;             /* Malformed, without a cookie, or past a rate limit. */
    uint64_t dropped_messages;              /* Forged, replayed or too late. */
    uint64_t socket_errors;
} TransportCounts;

typedef struct Transport Transport;

/* ENet numbers its peers in 12 bits. */
#define TRANSPORT_CAPACITY_LIMIT 4095

/* Lets a server hold this many connections, if that is more than it could. Those that it has are not moved.
 */
void transport_grow(Transport *transport, uint16_t capacity);

void transport_destroy(Transport *transport);
Traffic transport_traffic(const Transport *transport);

/* Where it is bound. */
Address transport_address(const Transport *transport);

/* What to wait on, or NO_DESCRIPTOR if it is simulated. A client's may change with each connection_dial. */
Descriptor transport_descriptor(const Transport *transport);

#define TRANSPORT_DESCRIPTORS 2

/* All that a server has to wait on while it is idle. Those that it lacks are NO_DESCRIPTOR. */
void transport_descriptors(const Transport *transport, Descriptor descriptors[TRANSPORT_DESCRIPTORS]);

/* For tests: speak as a program of another protocol version would. */
void transport_pretend_version(Transport *transport, uint16_t version);
