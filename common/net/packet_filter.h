/* Looks over a datagram before ENet does. ENet accepts much that this game never sends, and some of it, such
 * as fragments, lets a peer make it allocate megabytes. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum FilterVerdict {
    VERDICT_IMPOSSIBLE,
    VERDICT_CONNECT, /* A lone request for a slot, with this game's settings. */
    VERDICT_TRAFFIC,
    VERDICT_DISCONNECT, /* Traffic that ends its connection. */
} FilterVerdict;

typedef struct FilteredPacket {
    FilterVerdict verdict;
    uint16_t peer;
    uint32_t cookie;     /* These two are for VERDICT_CONNECT. */
    uint32_t connect_id; /* In the wire's byte order, as ENet keeps it. */
} FilteredPacket;

FilteredPacket packet_filter_datagram(const uint8_t *bytes, size_t size);

/* Whether a datagram that passed the screen has the checksum of this connection. */
bool packet_filter_is_signed(uint8_t *bytes, size_t size, uint32_t connect_id);

/* ENet's checksum hook. The connection's ID is mixed in, so a forger has to guess it. */
uint32_t packet_filter_checksum(const ENetBuffer *buffers, size_t count);
