/* The seam under the secure channel: ENet in the programs, a seeded lossy network in tests. */
#pragma once

#include "common/net/address.h"
#include "common/os/clock.h"

#define PROTOCOL_VERSION 2

/* The most that one message may hold, before encryption. No message is ever fragmented. */
#define MESSAGE_LIMIT 1100

/* No UDP payload is larger, so none is split even by a tunnel that carries only 1,280 bytes. */
#define DATAGRAM_LIMIT 1232

/* A connection's number, below its transport's capacity. */
typedef uint16_t Slot;

typedef enum Channel {
    CHANNEL_RELIABLE, /* Every message, once and in order. */
    CHANNEL_FAST,     /* At most once, in any order. */
    CHANNEL_COUNT,
} Channel;

/* As on the wire, with IP and UDP headers. */
typedef struct Traffic {
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
} Traffic;

typedef struct Transport Transport;

void transport_destroy(Transport *transport);
Traffic transport_traffic(const Transport *transport);

/* Where it is bound. */
Address transport_address(const Transport *transport);

/* What to poll for input, or -1 if it is simulated. A client's may change with each connection_dial. */
int transport_descriptor(const Transport *transport);

/* For tests: speak as a program of another protocol version would. */
void transport_pretend_version(Transport *transport, uint16_t version);
