/* The inside of a transport: what a listener or connection asks of it, and what a real or simulated driver
 * supplies. */
#pragma once

#include "common/net/control.h"
#include "common/net/rate_limit.h"
#include "common/net/transport.h"

/* A client's one connection. */
#define CLIENT_SLOT 0

/* The code of a connection whose reliable packet was never acknowledged. No peer can send it. */
#define CODE_TIMED_OUT 0

typedef enum TransportEventKind {
    TRANSPORT_CONNECTED,
    TRANSPORT_PACKET,
    TRANSPORT_CLOSED
} TransportEventKind;

typedef struct TransportEvent {
    TransportEventKind kind;
    Slot slot;
    Channel channel; /* These three are for TRANSPORT_PACKET, and last until the next call. */
    const uint8_t *bytes;
    size_t size;
    uint32_t code; /* For TRANSPORT_CLOSED, which a client can get without TRANSPORT_CONNECTED. */
} TransportEvent;

#define CHANNEL_MTU 1200

/* The game's own packets show that a peer is alive, so pings only have to hold a quiet path open. */
#define PING_INTERVAL (10 * SECOND)
#define ACKNOWLEDGEMENT_TIMEOUT (30 * SECOND)

/* For each peer. A packet counts for its bookkeeping as well as its bytes. */
#define BACKLOG_LIMIT ((size_t)256 * 1024)
#define BACKLOG_COST(size) ((size) + 128)

typedef enum PeerSlotState {
    PEER_SLOT_FREE,
    PEER_SLOT_ARRIVING, /* Before TRANSPORT_CONNECTED. */
    PEER_SLOT_GREETING, /* Before transport_settle. */
    PEER_SLOT_SETTLED,
    PEER_SLOT_LEAVING, /* After transport_close. */
} PeerSlotState;

/* Who holds a slot. */
typedef struct PeerSlot {
    PeerSlotState state;
    Origin origin; /* A client's is zero until an address has answered, and stays when the slot is freed. */
    uint32_t code; /* While leaving. */
    Micros since;  /* When it began to arrive, or to leave. */
    size_t backlog;
    TokenBucket datagrams;
} PeerSlot;

typedef struct TransportDriver {
    /* Reads one batch, and says whether to come back for more. `round` counts from 0 in each receive. */
    bool (*read)(Transport *transport, unsigned round);
    void (*send)(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size);
    void (*flush)(Transport *transport);
    void (*close)(Transport *transport, Slot slot, uint32_t code);
    void (*drop)(Transport *transport, Slot slot, uint32_t code);
    void (*connect)(Transport *transport, const AddressList *addresses);
    Micros (*deadline)(const Transport *transport);     /* By `clock`. */
    void (*grow)(Transport *transport, Slot first_new); /* Optional. */
    void (*destroy)(Transport *transport);              /* All but the Transport itself and its block. */
} TransportDriver;

typedef struct EventQueue {
    uint8_t *bytes;
    size_t taken, size, capacity;
} EventQueue;

/* A driver's own struct starts with this. */
struct Transport {
    const TransportDriver *driver;
    bool is_server, has_real_clock;
    Descriptor descriptor, beacon;
    Address address;
    uint16_t version, capacity, peer_slots_taken;
    uint16_t connections_per_address; /* Scales how fast one address may connect. 0 lifts that limit. */
    PeerSlot *peer_slots;
    Micros now, swept_at;
    Micros clock; /* The network's own time. A real one's runs on while `now` is paused. */
    bool reading;
    unsigned round;
    EventQueue events;
    Traffic traffic;
    TransportCounts counts;
    bool has_status;
    ServerStatus status;
};

/* These are for a listener or a connection. */
bool transport_is_idle(const Transport *transport);

/* For a client. It races the addresses until one answers or it is dropped, and forgets any earlier
 * connection. */
void transport_connect(Transport *transport, AddressList addresses, Micros now);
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

/* The rest are for a driver. This makes a zeroed struct of `size` bytes. A capacity of 0 makes a client. */
void *transport_create(size_t size, const TransportDriver *driver, uint16_t capacity);

/* Drops a peer at once, and reports it closed. */
void transport_evict(Transport *transport, Slot slot, DisconnectReason reason);

/* Frees a slot for a newcomer at the cost of one who is not settled. False if all are. */
bool transport_make_room(Transport *transport, Ip newcomer, Slot *slot);

/* A driver tells what has happened. Each updates the slot, and queues an event if one is owed. */
void transport_report_arriving(Transport *transport, Slot slot, Origin origin);
void transport_report_connected(Transport *transport, Slot slot);
void transport_report_packet(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes,
                             size_t size);
void transport_report_closed(Transport *transport, Slot slot, uint32_t code);

/* These take the size of UDP payloads over IPv4. */
void transport_count_in(Transport *transport, size_t size);
void transport_count_out(Transport *transport, size_t datagrams, size_t total_size);

/* How long a reliable packet waits before it is sent again. It grows slowly: doubling, as ENet would, stalls
 * the channel for many seconds on a link that merely loses packets. */
Micros transport_resend_delay(Micros round_trip, unsigned attempts);

/* A zeroed array with an item for each slot that the transport may ever have, so that growing moves nothing.
 * The part that is not in use is never touched, and so takes no memory. */
void *transport_allocate_slots(const Transport *transport, size_t item_size);
