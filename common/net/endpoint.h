/* The socket layer. Every datagram of a real transport enters and leaves here, with the route that it takes.
 * What lies above only compares routes and hands them back, so a new kind of route changes only this file. */
#pragma once

#include "common/net/address.h"
#include "common/net/impairment.h"
#include "common/net/transport.h"

typedef enum RouteKind {
    ROUTE_DIRECT,
    ROUTE_RELAYED_HOST,   /* A player's, to a host behind a relay. */
    ROUTE_RELAYED_PLAYER, /* A host's, to a player who came through its relay. */
} RouteKind;

/* How to reach the other end. A reply leaves from the address that was called. */
typedef struct Route {
    UdpPath udp; /* To a relayed host it is the relay's. To a relayed player it has their reported address. */
    RouteKind kind;
    uint64_t host, pass; /* To a relayed host. A wrong pass makes the relay send the right one. */
} Route;

static inline Route route_to(Address address) {
    return (Route){.udp.remote = address};
}

/* To one of a server's addresses, which may be a relay's. */
Route route_from_list(const AddressList *list, size_t place);

/* Whether both lead to the same peer. */
static inline bool route_equal(const Route *a, const Route *b) {
    return a->kind == b->kind && address_equal(a->udp.remote, b->udp.remote);
}

/* Of a datagram that came straight to one of our sockets. */
static inline Origin origin_of(const UdpDatagram *datagram) {
    Address address = datagram->path.remote;
    return (Origin){address,
                    .is_neighbour = datagram->hop_limit == FULL_HOP_LIMIT && ip_is_local(address.ip)};
}

typedef struct Incoming {
    Route route;
    Origin origin;
    uint8_t *bytes; /* They may be altered, and last until the next endpoint_next. */
    size_t size;
} Incoming;

typedef struct EndpointDesc {
    Address address;
    bool is_server;
    Traffic *traffic; /* These two are borrowed, and added to. */
    uint64_t *errors;
} EndpointDesc;

typedef struct Endpoint Endpoint;

/* Returns NULL on failure. */
Endpoint *endpoint_open(const EndpointDesc *desc, Problem *problem);
void endpoint_close(Endpoint *endpoint);

/* For a client: forgets what is on its way, and takes a new port if it can. */
void endpoint_renew(Endpoint *endpoint);

const UdpSocket *endpoint_socket(const Endpoint *endpoint);

/* For a host: from now on, what comes from there with that session is unwrapped as relayed players'. */
void endpoint_trust_relay(Endpoint *endpoint, Address relay, uint64_t session);

/* From now on datagrams are lost, copied and delayed in both directions. */
void endpoint_impair(Endpoint *endpoint, Impairment impairment, Random *random);

/* When a delayed datagram is due, or NEVER. */
Micros endpoint_deadline(const Endpoint *endpoint);

/* Lets endpoint_next ask the system for up to this many more datagrams. */
void endpoint_allow(Endpoint *endpoint, size_t count);
bool endpoint_next(Endpoint *endpoint, Micros now, Incoming *incoming);

/* Whether it holds datagrams that endpoint_next has not given. No descriptor would announce them. */
bool endpoint_has_unread(const Endpoint *endpoint);

/* Whether the system had no more when it was last asked. */
bool endpoint_is_drained(const Endpoint *endpoint);

/* Datagrams leave in batches, and at the latest with endpoint_flush, which says whether the system took all
 * of its batch. A flush at NEVER also lets go of all that is delayed. */
void endpoint_send(Endpoint *endpoint, const Route *route, const uint8_t *bytes, size_t size, Micros now);
bool endpoint_flush(Endpoint *endpoint, Micros now);
