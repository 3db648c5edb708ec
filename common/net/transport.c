#include "common/base/util.h"
#include "common/net/transport_driver.h"

#include <stdlib.h>
#include <string.h>

#define ARRIVAL_TIMEOUT (10 * SECOND)
#define DEPARTURE_TIMEOUT (5 * SECOND)
#define SWEEP_INTERVAL (250 * MILLISECOND)
#define CROWD_BUCKETS 256

void *transport_create(size_t size, const TransportDriver *driver, uint16_t capacity) {
    crypto_start();
    Transport *transport = allocate(1, size);
    transport->driver = driver;
    transport->is_server = capacity > 0;
    transport->descriptor = transport->beacon = NO_DESCRIPTOR;
    transport->version = PROTOCOL_VERSION;
    transport->capacity = MAX(capacity, 1);
    transport->peer_slots = transport_allocate_slots(transport, sizeof(PeerSlot));
    return transport;
}

void *transport_allocate_slots(const Transport *transport, size_t item_size) {
    size_t most = transport->is_server ? TRANSPORT_CAPACITY_LIMIT : 1;
    return allocate(MAX(most, transport->capacity), item_size);
}

void transport_grow(Transport *transport, uint16_t capacity) {
    Slot first_new = transport->capacity;
    transport->capacity = (uint16_t)MAX(transport->capacity, MIN(capacity, TRANSPORT_CAPACITY_LIMIT));
    if (transport->driver->grow) {
        transport->driver->grow(transport, first_new);
    }
}

void transport_destroy(Transport *transport) {
    if (!transport) {
        return;
    }
    for (Slot slot = 0; slot < transport->capacity; slot++) {
        if (transport->peer_slots[slot].state == PEER_SLOT_LEAVING) {
            transport->driver->drop(transport, slot, transport->peer_slots[slot].code);
        }
    }
    transport->driver->destroy(transport);
    free(transport->events.bytes);
    free(transport->peer_slots);
    free(transport);
}

Traffic transport_traffic(const Transport *transport) {
    return transport->traffic;
}

Address transport_address(const Transport *transport) {
    return transport->address;
}

Descriptor transport_descriptor(const Transport *transport) {
    return transport->descriptor;
}

/* With a peer it is stepped often anyway, and reads the beacon only now and then. */
void transport_descriptors(const Transport *transport, Descriptor descriptors[TRANSPORT_DESCRIPTORS]) {
    descriptors[0] = transport->descriptor;
    descriptors[1] = transport->peer_slots_taken == 0 ? transport->beacon : NO_DESCRIPTOR;
}

void transport_pretend_version(Transport *transport, uint16_t version) {
    transport->version = version;
}

bool transport_is_idle(const Transport *transport) {
    return transport->peer_slots_taken == 0 && transport->events.taken == transport->events.size;
}

void transport_count_in(Transport *transport, size_t size) {
    transport->traffic.datagrams_in++;
    transport->traffic.bytes_in += size + IP_UDP_HEADER_SIZE;
}

void transport_count_out(Transport *transport, size_t datagrams, size_t total_size) {
    transport->traffic.datagrams_out += datagrams;
    transport->traffic.bytes_out += total_size + datagrams * IP_UDP_HEADER_SIZE;
}

Micros transport_resend_delay(Micros round_trip, unsigned attempts) {
    return (round_trip + round_trip / 4 + 100 * MILLISECOND) * (1 + attempts / 8);
}

static void queue_event(Transport *transport, TransportEvent event) {
    EventQueue *queue = &transport->events;
    size_t end = queue->size + sizeof event + event.size;
    if (end > queue->capacity) {
        queue->capacity = 2 * end;
        queue->bytes = reallocate(queue->bytes, queue->capacity, 1);
    }
    memcpy(queue->bytes + queue->size, &event, sizeof event);
    if (event.size > 0) {
        memcpy(queue->bytes + queue->size + sizeof event, event.bytes, event.size);
    }
    queue->size = end;
}

static bool is_connected(const PeerSlot *peer) {
    return peer->state == PEER_SLOT_GREETING || peer->state == PEER_SLOT_SETTLED;
}

static bool is_unsettled(const PeerSlot *peer) {
    return peer->state != PEER_SLOT_FREE && peer->state != PEER_SLOT_SETTLED;
}

static void vacate(Transport *transport, Slot slot) {
    if (transport->peer_slots[slot].state != PEER_SLOT_FREE) {
        transport->peer_slots_taken--;
    }
    transport->peer_slots[slot].state = PEER_SLOT_FREE;
}

void transport_report_arriving(Transport *transport, Slot slot, Origin origin) {
    vacate(transport, slot);
    transport->peer_slots_taken++;
    transport->peer_slots[slot] =
        (PeerSlot){.state = PEER_SLOT_ARRIVING, .origin = origin, .since = transport->now};
}

void transport_report_connected(Transport *transport, Slot slot) {
    transport->peer_slots[slot].state = transport->is_server ? PEER_SLOT_GREETING : PEER_SLOT_SETTLED;
    queue_event(transport, (TransportEvent){.kind = TRANSPORT_CONNECTED, .slot = slot});
}

void transport_report_packet(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes,
                             size_t size) {
    if (is_connected(&transport->peer_slots[slot])) {
        queue_event(
            transport,
            (TransportEvent){
                .kind = TRANSPORT_PACKET, .slot = slot, .channel = channel, .bytes = bytes, .size = size});
    }
}

void transport_report_closed(Transport *transport, Slot slot, uint32_t code) {
    const PeerSlot *peer = &transport->peer_slots[slot];
    if (is_connected(peer) || (!transport->is_server && peer->state == PEER_SLOT_ARRIVING)) {
        queue_event(transport, (TransportEvent){.kind = TRANSPORT_CLOSED, .slot = slot, .code = code});
    }
    vacate(transport, slot);
}

void transport_evict(Transport *transport, Slot slot, DisconnectReason reason) {
    const PeerSlot *peer = &transport->peer_slots[slot];
    bool leaving = peer->state == PEER_SLOT_LEAVING;
    transport->counts.disconnects[reason] += !leaving;
    transport->driver->drop(transport, slot, leaving ? peer->code : reason);
    transport_report_closed(transport, slot, reason);
}

static size_t crowd_bucket(Ip ip) {
    return ip_hash(0, ip_group(ip)) % CROWD_BUCKETS;
}

/* The victim is one who is leaving anyway, or else the oldest from the address with the most handshakes under
 * way. So whoever opens connections without finishing them displaces only their own. */
bool transport_make_room(Transport *transport, Ip newcomer, Slot *slot) {
    uint32_t crowds[CROWD_BUCKETS] = {0};
    crowds[crowd_bucket(newcomer)]++;
    for (Slot i = 0; i < transport->capacity; i++) {
        crowds[crowd_bucket(transport->peer_slots[i].origin.address.ip)] +=
            is_unsettled(&transport->peer_slots[i]);
    }
    uint32_t worst = 0;
    for (Slot i = 0; i < transport->capacity; i++) {
        const PeerSlot *peer = &transport->peer_slots[i];
        if (!is_unsettled(peer)) {
            continue;
        }
        uint32_t blame =
            peer->state == PEER_SLOT_LEAVING ? UINT32_MAX : crowds[crowd_bucket(peer->origin.address.ip)];
        if (blame > worst || (blame == worst && peer->since < transport->peer_slots[*slot].since)) {
            worst = blame;
            *slot = i;
        }
    }
    if (worst == 0) {
        transport->counts.disconnects[DISCONNECT_FULL]++;
        return false;
    }
    transport_evict(transport, *slot, DISCONNECT_FULL);
    return true;
}

static void evict_the_overdue(Transport *transport) {
    for (Slot slot = 0; slot < transport->capacity; slot++) {
        const PeerSlot *peer = &transport->peer_slots[slot];
        Micros timeout = peer->state == PEER_SLOT_LEAVING ? DEPARTURE_TIMEOUT : ARRIVAL_TIMEOUT;
        if (is_unsettled(peer) && transport->now - peer->since >= timeout) {
            transport_evict(transport, slot, DISCONNECT_NO_ANSWER);
        }
    }
}

static void set_time(Transport *transport, Micros now) {
    transport->now = now;
    transport->clock = transport->has_real_clock ? clock_now() : now;
}

void transport_connect(Transport *transport, AddressList addresses, Micros now) {
    set_time(transport, now);
    transport->events.taken = transport->events.size = 0;
    transport->driver->connect(transport, &addresses);
}

Micros transport_deadline(const Transport *transport) {
    if (transport->events.taken < transport->events.size) {
        return transport->now;
    }
    Micros due = transport->driver->deadline(transport);
    return due == NEVER ? NEVER : transport->now + (due - transport->clock);
}

void transport_receive(Transport *transport, Micros now) {
    set_time(transport, now);
    if (transport->is_server && llabs(now - transport->swept_at) >= SWEEP_INTERVAL) {
        transport->swept_at = now;
        evict_the_overdue(transport);
    }
    transport->round = 0;
    transport->reading = true;
}

bool transport_next(Transport *transport, TransportEvent *event) {
    EventQueue *queue = &transport->events;
    while (queue->taken == queue->size) {
        queue->taken = queue->size = 0;
        if (!transport->reading) {
            return false;
        }
        transport->reading = transport->driver->read(transport, transport->round++);
    }
    memcpy(event, queue->bytes + queue->taken, sizeof *event);
    event->bytes = queue->bytes + queue->taken + sizeof *event;
    queue->taken += sizeof *event + event->size;
    return true;
}

void transport_settle(Transport *transport, Slot slot) {
    if (transport->peer_slots[slot].state == PEER_SLOT_GREETING) {
        transport->peer_slots[slot].state = PEER_SLOT_SETTLED;
    }
}

bool transport_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    const PeerSlot *peer = &transport->peer_slots[slot];
    if (!is_connected(peer)) {
        return true;
    }
    if (channel == CHANNEL_RELIABLE && peer->backlog + BACKLOG_COST(size) > BACKLOG_LIMIT) {
        return false;
    }
    transport->driver->send(transport, slot, channel, bytes, size);
    return true;
}

void transport_flush(Transport *transport, Micros now) {
    set_time(transport, now);
    transport->driver->flush(transport);
}

void transport_close(Transport *transport, Slot slot, uint32_t code) {
    PeerSlot *peer = &transport->peer_slots[slot];
    if (is_connected(peer)) {
        peer->state = PEER_SLOT_LEAVING;
        peer->code = code;
        peer->since = transport->now;
        transport->driver->close(transport, slot, code);
    }
}

void transport_drop(Transport *transport, Slot slot, uint32_t code) {
    if (transport->peer_slots[slot].state != PEER_SLOT_FREE) {
        transport->driver->drop(transport, slot, code);
        vacate(transport, slot);
    }
}
