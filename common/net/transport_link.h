/* What the listener and the dialer ask of a transport: connections that carry packets on two channels. */
#pragma once

#include "common/net/disconnect_reason.h"
#include "common/net/status.h"
#include "common/net/transport.h"

#include <stddef.h>

/* A client's one connection. */
#define CLIENT_SLOT 0

/* The code of a connection that ended because a reliable packet was never acknowledged. No peer can send it.
 */
#define CODE_TIMED_OUT 0

typedef enum TransportEventKind {
    TRANSPORT_CONNECTED,
    TRANSPORT_PACKET,
    TRANSPORT_CLOSED
} TransportEventKind;

typedef struct TransportEvent {
    TransportEventKind kind;
    Slot slot;
    Channel
        channel; /* These three are for TRANSPORT_PACKET, and last until the next call on the transport. */
    const uint8_t *bytes;
    size_t size;
    uint32_t code; /* For TRANSPORT_CLOSED, which a client can get without TRANSPORT_CONNECTED. */
} TransportEvent;

typedef struct TransportCounts {
    uint64_t refusals[DISCONNECT_COUNT];
    uint64_t dropped_datagrams, socket_errors;
} TransportCounts;

uint16_t transport_capacity(const Transport *transport);
uint16_t transport_version(const Transport *transport);
TransportCounts transport_counts(const Transport *transport);
Address transport_peer_address(const Transport *transport, Slot slot);
bool transport_is_idle(const Transport *transport);
size_t transport_peer_slots_taken(const Transport *transport);

/* The network's own time at the last receive or flush. A real one's runs on while `now` is paused. */
Micros transport_clock(const Transport *transport);

/* For a server. `connections` scales how fast one address may connect, and 0 lifts that limit. */
void transport_set_connections_per_address(Transport *transport, uint16_t connections);
void transport_set_status(Transport *transport, const ServerStatus *status);

/* For a client. It tries until it is dropped, and forgets any earlier connection. */
void transport_connect(Transport *transport, Address address, Micros now);
Micros transport_deadline(const Transport *transport);

/* Reading happens in batches inside transport_next, so a slot is never reused before its close is taken. */
void transport_receive(Transport *transport, Micros now);
bool transport_next(Transport *transport, TransportEvent *event);

/* Until this is said of it, a server's peer has a deadline and can lose its slot to a newcomer. */
void transport_settle(Transport *transport, Slot slot);

/* False if too many reliable packets are waiting. */
bool transport_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size);
void transport_flush(Transport *transport, Micros now);

/* For a server: delivers the queued reliable packets, then the code. */
void transport_close(Transport *transport, Slot slot, uint32_t code);

/* Sends the code once, at once, and frees the slot. */
void transport_drop(Transport *transport, Slot slot, uint32_t code);
