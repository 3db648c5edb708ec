/* Looks over a datagram before ENet does. ENet accepts much that this game never sends, and some of it, such
 * as fragments, lets a peer make it allocate megabytes. */
#pragma once

#include "common/net/transport.h"

#include <enet/enet.h>

#define REFUSAL_SIZE 14

typedef enum FilterVerdict {
    VERDICT_IMPOSSIBLE,
    VERDICT_CONNECT, /* A lone request for a slot. */
    VERDICT_TRAFFIC,
    VERDICT_DISCONNECT, /* Traffic that ends its connection. */
} FilterVerdict;

typedef struct FilteredPacket {
    FilterVerdict verdict;
    uint16_t peer;            /* The receiver's number for it; in a connect request, the sender's. */
    bool has_settings;        /* It asks for other bandwidths or another throttle. */
    DisconnectReason refusal; /* These three are for VERDICT_CONNECT. */
    uint32_t cookie;
    uint32_t connect_id; /* In the wire's byte order, as ENet keeps it. */
} FilteredPacket;

FilteredPacket packet_filter_datagram(const uint8_t *bytes, size_t size);

/* These two are for a datagram that passed the filter. Each says whether it came with this connection's
 * checksum, and leaves it with the right one, so on false the datagram must be dropped. */
bool packet_filter_sign(uint8_t *bytes, size_t size, uint32_t connect_id);
bool packet_filter_ignore_settings(uint8_t *bytes, size_t size, uint32_t connect_id);

/* The checksum that such a datagram carries. */
uint32_t packet_filter_carried_checksum(const uint8_t *bytes);

/* An ENet disconnect in answer to a connect request, which stock ENet reports as an event with the reason. */
void packet_filter_write_refusal(FilteredPacket request, DisconnectReason reason,
                                 uint8_t bytes[REFUSAL_SIZE]);

/* ENet's checksum hook. The connection's ID is mixed in, so a forger has to guess it. */
uint32_t packet_filter_checksum(const ENetBuffer *buffers, size_t count);
