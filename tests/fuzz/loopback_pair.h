/* A listener and a connection over real ENet on loopback, moved on by hand, so that a datagram can be slipped
 * in at any stage of their connection. */
#pragma once

#include "common/net/connection.h"
#include "common/net/listener.h"

typedef enum End { END_SERVER, END_CLIENT, END_COUNT } End;

/* What a piece's order means to the datagram harness. */
enum {
    DATAGRAM_TO_CLIENT = 0x01,
    DATAGRAM_MENDED = 0x02, /* Given the connection's own header, cookie and checksum. */
    DATAGRAM_TURNS_SHIFT = 2,
    DATAGRAM_TURNS_MASK = 0x07,
};

typedef struct LoopbackPair {
    Transport *ends[END_COUNT];
    Listener *listener;
    Connection *connection;
    Micros now;
    uint32_t cookie; /* Good for the client's address. */
} LoopbackPair;

/* The connection has sent its first request. */
LoopbackPair loopback_pair_create(void);
void loopback_pair_destroy(const LoopbackPair *pair);

/* One end reads and answers. Once they are connected, each keeps sending messages. */
void loopback_pair_turn(LoopbackPair *pair, End end);

/* From the other end's own socket. */
void loopback_pair_send(const LoopbackPair *pair, End to, const uint8_t *bytes, size_t size);

/* Gives a datagram of at least 8 bytes the connection's session, cookie and checksum, as a peer could. */
void loopback_pair_mend(const LoopbackPair *pair, End to, uint8_t *bytes, size_t size);
