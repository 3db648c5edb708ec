/* One end of a simulated connection. It numbers, acknowledges, resends and packs as ENet does. */
#pragma once

#include "common/net/transport_driver.h"

typedef enum SimRecordKind {
    RECORD_CONNECT, /* These four are acknowledged, and delivered in order. */
    RECORD_RELIABLE,
    RECORD_PING,
    RECORD_CLOSE,
    RECORD_FAST,
    RECORD_ACKNOWLEDGEMENT,
    RECORD_DROP,
} SimRecordKind;

/* In a datagram, `size` bytes follow each. */
typedef struct SimRecord {
    SimRecordKind kind;
    uint32_t code;
    uint64_t number;
    Micros sent_at; /* An acknowledgement echoes it. */
    size_t size;
} SimRecord;

/* Only as much of it travels as is filled. */
typedef struct SimDatagram {
    uint64_t connection;
    size_t client; /* Its place in the network. */
    Address from;
    Slot slot; /* At the server, once the client knows it. */
    uint16_t version;
    size_t wire_size; /* Of the UDP payload that ENet would have sent. */
    size_t record_count, size;
    uint8_t records[CHANNEL_MTU + 32 * sizeof(SimRecord)];
} SimDatagram;

typedef struct SimPacket SimPacket;

typedef struct SimPacketList {
    SimPacket *first, *last;
} SimPacketList;

typedef struct SimLink {
    Transport *transport;
    Slot slot;
    uint64_t connection; /* 0 when there is none. */
    size_t client;
    Slot server_slot;
    SimPacketList unsent, unacknowledged, early;
    uint64_t ordered_sent, ordered_heard, fast_sent, fast_heard[16];
    Micros round_trip, acknowledged_at;
    Micros due; /* Nothing needs sending before this. */
    bool is_over;
    uint32_t code; /* Once it is over. */
} SimLink;

void sim_link_start(SimLink *link, Transport *transport, Slot slot, uint64_t connection);
void sim_link_clear(SimLink *link);

void sim_link_queue(SimLink *link, SimRecord record, const uint8_t *bytes);

/* Adds the next datagram's records, or says that there is nothing to send. */
bool sim_link_pack(SimLink *link, SimDatagram *datagram);

/* Reports the packets that are now in order to the transport. */
void sim_link_unpack(SimLink *link, const SimDatagram *datagram);

/* Adds a record, if ENet would have had room for it. */
bool sim_datagram_add(SimDatagram *datagram, SimRecord record, const uint8_t *bytes);
