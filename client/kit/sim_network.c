#include "client/kit/sim_network.h"

#include "client/kit/sim_link.h"
#include "common/base/util.h"
#include "common/net/impairment.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_FREE_PORT 32768
#define SLOT_UNKNOWN UINT16_MAX
#define ENVELOPE_SIZE offsetof(SimDatagram, records)

typedef struct SimTransport {
    Transport base;
    SimNetwork *network;
    size_t place;
    Impairment impairment; /* These two are a client's, and serve both directions. */
    Random random;
    DelayLine inbox;
    SimLink *links;
} SimTransport;

typedef struct SimRoster {
    SimTransport **members; /* NULL where one has gone. */
    size_t count;
} SimRoster;

struct SimNetwork {
    Random random;
    SimRoster servers, clients;
    uint64_t connections_made, ports_given;
};

SimNetwork *sim_network_create(uint64_t seed) {
    SimNetwork *network = allocate(1, sizeof *network);
    network->random = (Random){seed};
    return network;
}

void sim_network_destroy(SimNetwork *network) {
    if (network) {
        free(network->servers.members);
        free(network->clients.members);
        free(network);
    }
}

static uint16_t free_port(SimNetwork *network) {
    return (uint16_t)(FIRST_FREE_PORT + network->ports_given++ % (65536 - FIRST_FREE_PORT));
}

static SimTransport *server_at(const SimNetwork *network, Address address) {
    for (size_t i = 0; i < network->servers.count; i++) {
        SimTransport *server = network->servers.members[i];
        if (server && server->base.address.port == address.port &&
            (ip_equal(server->base.address.ip, address.ip) || ip_equal(server->base.address.ip, IP_ANY))) {
            return server;
        }
    }
    return NULL;
}

/* The records are left as they are, since clearing them would cost more than filling them. */
static void address_datagram(const SimTransport *sender, const SimLink *link, SimDatagram *datagram) {
    memset(datagram, 0, ENVELOPE_SIZE);
    datagram->connection = link->connection;
    datagram->client = link->client;
    datagram->slot = link->server_slot;
    datagram->from = sender->base.address;
    datagram->version = sender->base.version;
}

static void post(SimTransport *sender, Address to, const SimDatagram *datagram) {
    transport_count_out(&sender->base, 1, datagram->wire_size);
    SimTransport *client = sender->network->clients.members[datagram->client];
    SimTransport *receiver = sender->base.is_server ? client : server_at(sender->network, to);
    if (receiver && (receiver != client || address_equal(client->base.address, to))) {
        delay_line_push(&receiver->inbox, client->impairment, &client->random, sender->base.clock, datagram,
                        ENVELOPE_SIZE + datagram->size);
    }
}

static void post_drop(SimTransport *sender, const SimLink *link, Address to, uint32_t code) {
    SimDatagram datagram;
    address_datagram(sender, link, &datagram);
    sim_datagram_add(&datagram, (SimRecord){.kind = RECORD_DROP, .code = code}, NULL);
    post(sender, to, &datagram);
}

static void flush_link(SimTransport *sim, SimLink *link) {
    SimDatagram datagram;
    while (link->due <= sim->base.clock) {
        address_datagram(sim, link, &datagram);
        if (!sim_link_pack(link, &datagram)) {
            break;
        }
        post(sim, sim->base.peer_slots[link->slot].origin.address, &datagram);
    }
    if (link->is_over) {
        sim_link_clear(link);
        transport_report_closed(&sim->base, link->slot, link->code);
    }
}

static void sim_flush(Transport *transport) {
    SimTransport *sim = (SimTransport *)transport;
    for (size_t slot = 0, left = transport->peer_slots_taken; left > 0; slot++) {
        if (transport->peer_slots[slot].state != PEER_SLOT_FREE) {
            left--;
            flush_link(sim, &sim->links[slot]);
        }
    }
}

static SimLink *admit(SimTransport *server, const SimDatagram *datagram) {
    Transport *transport = &server->base;
    Slot slot = SLOT_UNKNOWN;
    for (Slot i = transport->capacity; i-- > 0;) {
        if (server->links[i].connection == datagram->connection) {
            return &server->links[i];
        }
        slot = server->links[i].connection == 0 ? i : slot;
    }
    SimRecord first;
    memcpy(&first, datagram->records, sizeof first);
    if (first.kind != RECORD_CONNECT) {
        return NULL;
    }
    bool other_version = datagram->version != transport->version;
    if (other_version ||
        (slot == SLOT_UNKNOWN && !transport_make_room(transport, datagram->from.ip, &slot))) {
        transport->counts.disconnects[DISCONNECT_OTHER_VERSION] += other_version;
        SimLink refused = {.connection = datagram->connection, .client = datagram->client};
        post_drop(server, &refused, datagram->from,
                  other_version ? DISCONNECT_OTHER_VERSION : DISCONNECT_FULL);
        return NULL;
    }
    SimLink *link = &server->links[slot];
    sim_link_start(link, transport, slot, datagram->connection);
    link->client = datagram->client;
    link->server_slot = slot;
    /* Only a LAN is simulated, so every local address is a neighbour's. */
    transport_report_arriving(transport, slot,
                              (Origin){datagram->from, .is_neighbour = ip_is_local(datagram->from.ip)});
    transport_report_connected(transport, slot);
    return link;
}

static SimLink *link_for(SimTransport *sim, const SimDatagram *datagram) {
    if (!sim->base.is_server) {
        return &sim->links[CLIENT_SLOT];
    }
    SimLink *link = datagram->slot == SLOT_UNKNOWN        ? admit(sim, datagram)
                    : datagram->slot < sim->base.capacity ? &sim->links[datagram->slot]
                                                          : NULL;
    return link && address_equal(sim->base.peer_slots[link->slot].origin.address, datagram->from) ? link
                                                                                                  : NULL;
}

static bool sim_read(Transport *transport, unsigned round) {
    (void)round;
    SimTransport *sim = (SimTransport *)transport;
    Delayed *arrived = delay_line_pop(&sim->inbox, transport->clock);
    if (!arrived) {
        sim_flush(transport); /* As ENet does, for acknowledgements and resends. */
        return false;
    }
    SimDatagram datagram;
    memcpy(&datagram, arrived->bytes, arrived->size);
    free(arrived);
    transport_count_in(transport, datagram.wire_size);
    SimLink *link = link_for(sim, &datagram);
    if (link && link->connection == datagram.connection) {
        if (!transport->is_server) {
            link->server_slot = datagram.slot;
        }
        sim_link_unpack(link, &datagram);
        if (link->is_over) {
            flush_link(sim, link);
        }
    }
    return true;
}

static void sim_send(Transport *transport, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    SimRecord record = {.kind = channel == CHANNEL_FAST ? RECORD_FAST : RECORD_RELIABLE, .size = size};
    sim_link_queue(&((SimTransport *)transport)->links[slot], record, bytes);
}

static void sim_close(Transport *transport, Slot slot, uint32_t code) {
    sim_link_queue(&((SimTransport *)transport)->links[slot], (SimRecord){.kind = RECORD_CLOSE, .code = code},
                   NULL);
}

static void sim_drop(Transport *transport, Slot slot, uint32_t code) {
    SimTransport *sim = (SimTransport *)transport;
    post_drop(sim, &sim->links[slot], transport->peer_slots[slot].origin.address, code);
    sim_link_clear(&sim->links[slot]);
}

static void sim_connect(Transport *transport, const AddressList *addresses) {
    SimTransport *sim = (SimTransport *)transport;
    size_t winner = 0;
    while (winner + 1 < addresses->count && !server_at(sim->network, addresses->addresses[winner])) {
        winner++;
    }
    SimLink *link = &sim->links[CLIENT_SLOT];
    delay_line_clear(&sim->inbox);
    sim_link_clear(link);
    transport->address.port = free_port(sim->network);
    transport_report_arriving(transport, CLIENT_SLOT, (Origin){.address = addresses->addresses[winner]});
    sim_link_start(link, transport, CLIENT_SLOT, ++sim->network->connections_made);
    link->client = sim->place;
    link->server_slot = SLOT_UNKNOWN;
    sim_link_queue(link, (SimRecord){.kind = RECORD_CONNECT}, NULL);
    flush_link(sim, link);
}

static Micros sim_deadline(const Transport *transport) {
    const SimTransport *sim = (const SimTransport *)transport;
    const SimLink *link = &sim->links[CLIENT_SLOT];
    Micros arrival = delay_line_deadline(&sim->inbox);
    return link->connection ? MIN(arrival, link->due) : arrival;
}

static SimRoster *roster_of(const SimTransport *sim) {
    return sim->base.is_server ? &sim->network->servers : &sim->network->clients;
}

static void sim_destroy(Transport *transport) {
    SimTransport *sim = (SimTransport *)transport;
    roster_of(sim)->members[sim->place] = NULL;
    for (Slot slot = 0; slot < transport->capacity; slot++) {
        sim_link_clear(&sim->links[slot]);
    }
    free(sim->links);
    delay_line_clear(&sim->inbox);
}

static const TransportDriver sim_driver = {
    .read = sim_read,
    .send = sim_send,
    .flush = sim_flush,
    .close = sim_close,
    .drop = sim_drop,
    .connect = sim_connect,
    .deadline = sim_deadline,
    .destroy = sim_destroy,
};

static SimTransport *join(SimNetwork *network, Address address, uint16_t capacity) {
    SimTransport *sim = transport_create(sizeof *sim, &sim_driver, capacity);
    sim->base.address = (Address){address.ip, address.port ? address.port : free_port(network)};
    sim->network = network;
    sim->links = transport_allocate_slots(&sim->base, sizeof(SimLink));
    SimRoster *roster = roster_of(sim);
    while (sim->place < roster->count && roster->members[sim->place]) {
        sim->place++;
    }
    if (sim->place == roster->count) {
        roster->members = reallocate(roster->members, ++roster->count, sizeof(SimTransport *));
    }
    roster->members[sim->place] = sim;
    return sim;
}

Transport *sim_network_listen(SimNetwork *network, Address address, uint16_t capacity) {
    assert(capacity > 0 && capacity < SLOT_UNKNOWN && !server_at(network, address));
    return &join(network, address, capacity)->base;
}

Transport *sim_network_client(SimNetwork *network, uint32_t ip, Impairment impairment) {
    SimTransport *client = join(network, (Address){.ip = ip_from_v4(ip)}, 0);
    client->impairment = impairment;
    client->random = (Random){random_next(&network->random)};
    return &client->base;
}

void sim_network_impair(Transport *client, Impairment impairment) {
    assert(client->driver == &sim_driver && !client->is_server);
    ((SimTransport *)client)->impairment = impairment;
}

void sim_network_move(Transport *client, uint32_t ip) {
    assert(client->driver == &sim_driver && !client->is_server);
    client->address = (Address){ip_from_v4(ip), free_port(((SimTransport *)client)->network)};
}
