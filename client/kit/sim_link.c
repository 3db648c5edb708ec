#include "client/kit/sim_link.h"

#include "common/base/util.h"

#include <stdlib.h>
#include <string.h>

#define RECORDS_PER_DATAGRAM 32
#define FIRST_ROUND_TRIP (400 * MILLISECOND)

/* ENet's header and checksum. A datagram that wants acknowledging also carries the time. */
#define HEADER_SIZE 6
#define TIME_SIZE 2

static const size_t command_sizes[] = {
    [RECORD_CONNECT] = 48, [RECORD_RELIABLE] = 6,        [RECORD_PING] = 4, [RECORD_CLOSE] = 8,
    [RECORD_FAST] = 8,     [RECORD_ACKNOWLEDGEMENT] = 8, [RECORD_DROP] = 8,
};

struct SimPacket {
    SimPacket *next;
    SimRecord record;
    unsigned attempts;
    Micros first_sent_at;
    uint8_t bytes[];
};

static bool is_ordered(SimRecordKind kind) {
    return kind <= RECORD_CLOSE;
}

static SimPacket *packet_create(SimRecord record, const uint8_t *bytes) {
    SimPacket *packet = reallocate(NULL, 1, sizeof *packet + record.size);
    *packet = (SimPacket){.record = record};
    if (bytes) {
        memcpy(packet->bytes, bytes, record.size);
    }
    return packet;
}

/* `before` is NULL for the front. */
static void list_insert(SimPacketList *list, SimPacket *before, SimPacket *packet) {
    SimPacket **place = before ? &before->next : &list->first;
    packet->next = *place;
    *place = packet;
    if (!packet->next) {
        list->last = packet;
    }
}

static void list_delete(SimPacketList *list, SimPacket *before) {
    SimPacket **place = before ? &before->next : &list->first;
    SimPacket *packet = *place;
    *place = packet->next;
    if (!packet->next) {
        list->last = before;
    }
    free(packet);
}

/* The last packet with a lower number, or NULL. */
static SimPacket *list_before(const SimPacketList *list, uint64_t number) {
    SimPacket *before = NULL;
    for (SimPacket *packet = list->first; packet && packet->record.number < number; packet = packet->next) {
        before = packet;
    }
    return before;
}

static SimPacket *list_after(const SimPacketList *list, const SimPacket *before) {
    return before ? before->next : list->first;
}

static void list_clear(SimPacketList *list) {
    while (list->first) {
        list_delete(list, NULL);
    }
}

void sim_link_start(SimLink *link, Transport *transport, Slot slot, uint64_t connection) {
    *link = (SimLink){.transport = transport,
                      .slot = slot,
                      .connection = connection,
                      .round_trip = FIRST_ROUND_TRIP,
                      .acknowledged_at = transport->clock};
}

void sim_link_clear(SimLink *link) {
    list_clear(&link->unsent);
    list_clear(&link->unacknowledged);
    list_clear(&link->early);
    link->connection = 0;
}

void sim_link_queue(SimLink *link, SimRecord record, const uint8_t *bytes) {
    SimPacketList *list = &link->unsent;
    if (is_ordered(record.kind)) {
        list = &link->unacknowledged;
        record.number = link->ordered_sent++;
        link->transport->peer_slots[link->slot].backlog += BACKLOG_COST(record.size);
    } else if (record.kind == RECORD_FAST) {
        record.number = ++link->fast_sent;
    }
    list_insert(list, list->last, packet_create(record, bytes));
    link->due = link->transport->clock;
}

bool sim_datagram_add(SimDatagram *datagram, SimRecord record, const uint8_t *bytes) {
    size_t wire_size = MAX(datagram->wire_size, HEADER_SIZE) + command_sizes[record.kind] + record.size;
    if (datagram->record_count == RECORDS_PER_DATAGRAM || wire_size > CHANNEL_MTU) {
        return false;
    }
    memcpy(datagram->records + datagram->size, &record, sizeof record);
    if (bytes) {
        memcpy(datagram->records + datagram->size + sizeof record, bytes, record.size);
    }
    datagram->size += sizeof record + record.size;
    datagram->wire_size = wire_size;
    datagram->record_count++;
    return true;
}

static Micros resend_time(const SimLink *link, const SimPacket *packet) {
    return packet->record.sent_at + transport_resend_delay(link->round_trip, packet->attempts);
}

static void pack_ordered(SimLink *link, SimDatagram *datagram) {
    Micros now = link->transport->clock;
    link->due = link->unacknowledged.first ? NEVER : link->acknowledged_at + PING_INTERVAL;
    for (SimPacket *packet = link->unacknowledged.first; packet; packet = packet->next) {
        if (packet->attempts == 0 || resend_time(link, packet) <= now) {
            SimRecord record = packet->record;
            record.sent_at = now;
            if (!sim_datagram_add(datagram, record, packet->bytes)) {
                link->due = now;
                return;
            }
            packet->record = record;
            if (packet->attempts++ == 0) {
                packet->first_sent_at = now;
            }
        }
        link->due = MIN(link->due, resend_time(link, packet));
    }
}

bool sim_link_pack(SimLink *link, SimDatagram *datagram) {
    Micros now = link->transport->clock;
    const SimPacket *oldest = link->unacknowledged.first;
    if (!oldest && now - link->acknowledged_at >= PING_INTERVAL) {
        sim_link_queue(link, (SimRecord){.kind = RECORD_PING}, NULL);
    } else if (oldest && oldest->attempts > 0 && oldest->record.kind != RECORD_CONNECT &&
               now - MAX(oldest->first_sent_at, link->acknowledged_at) >= ACKNOWLEDGEMENT_TIMEOUT) {
        link->is_over = true;
        return false;
    }
    pack_ordered(link, datagram);
    bool wants_acknowledging = datagram->record_count > 0;
    while (link->unsent.first &&
           sim_datagram_add(datagram, link->unsent.first->record, link->unsent.first->bytes)) {
        list_delete(&link->unsent, NULL);
    }
    if (link->unsent.first) {
        link->due = now;
    }
    datagram->wire_size += wants_acknowledging ? TIME_SIZE : 0;
    return datagram->record_count > 0;
}

static void hear_acknowledgement(SimLink *link, SimRecord record) {
    PeerSlot *peer_slot = &link->transport->peer_slots[link->slot];
    Micros sample = link->transport->clock - record.sent_at;
    link->round_trip = record.number == 0 ? sample : (7 * link->round_trip + sample) / 8;
    link->acknowledged_at = link->transport->clock;
    SimPacket *before = list_before(&link->unacknowledged, record.number);
    const SimPacket *packet = list_after(&link->unacknowledged, before);
    if (!packet || packet->record.number != record.number) {
        return;
    }
    if (packet->record.kind == RECORD_CONNECT) {
        transport_report_connected(link->transport, link->slot);
    }
    peer_slot->backlog -= BACKLOG_COST(packet->record.size);
    list_delete(&link->unacknowledged, before);
    link->is_over |= peer_slot->state == PEER_SLOT_LEAVING && !link->unacknowledged.first;
}

static void hear_ordered(SimLink *link, SimRecord record, const uint8_t *bytes) {
    sim_link_queue(
        link, (SimRecord){.kind = RECORD_ACKNOWLEDGEMENT, .number = record.number, .sent_at = record.sent_at},
        NULL);
    SimPacket *before = list_before(&link->early, record.number);
    const SimPacket *held = list_after(&link->early, before);
    if (record.number < link->ordered_heard || (held && held->record.number == record.number)) {
        return;
    }
    list_insert(&link->early, before, packet_create(record, bytes));
    while (link->early.first && link->early.first->record.number == link->ordered_heard) {
        const SimPacket *next = link->early.first;
        if (next->record.kind == RECORD_RELIABLE) {
            transport_report_packet(link->transport, link->slot, CHANNEL_RELIABLE, next->bytes,
                                    next->record.size);
        } else if (next->record.kind == RECORD_CLOSE) {
            link->is_over = true;
            link->code = next->record.code;
        }
        link->ordered_heard++;
        list_delete(&link->early, NULL);
    }
}

/* ENet weeds out copies too. Any that outlast this short memory are caught by the session. */
static void hear_fast(SimLink *link, SimRecord record, const uint8_t *bytes) {
    uint64_t *heard = &link->fast_heard[record.number % COUNT_OF(link->fast_heard)];
    if (*heard != record.number) {
        *heard = record.number;
        transport_report_packet(link->transport, link->slot, CHANNEL_FAST, bytes, record.size);
    }
}

void sim_link_unpack(SimLink *link, const SimDatagram *datagram) {
    SimRecord record;
    for (size_t at = 0; at < datagram->size; at += sizeof record + record.size) {
        memcpy(&record, datagram->records + at, sizeof record);
        const uint8_t *bytes = datagram->records + at + sizeof record;
        if (is_ordered(record.kind)) {
            hear_ordered(link, record, bytes);
        } else if (record.kind == RECORD_FAST) {
            hear_fast(link, record, bytes);
        } else if (record.kind == RECORD_ACKNOWLEDGEMENT) {
            hear_acknowledgement(link, record);
        } else {
            link->is_over = true;
            link->code = record.code;
        }
    }
}
