/* The real network, through ENet. */
#pragma once

#include "common/net/impairment.h"
#include "common/net/relay_view.h"
#include "common/net/transport.h"

/* ENet numbers its peers in 12 bits. */
#define UDP_CAPACITY_LIMIT TRANSPORT_CAPACITY_LIMIT

/* Port 0 takes a free one. Arriving and leaving peers need slots too, so leave some spare. Returns NULL on
 * failure. */
Transport *udp_transport_listen(Address address, uint16_t capacity, Problem *problem);

typedef struct RelayLinkDesc RelayLinkDesc;

/* For a server: takes players through a relay too. After each receive, step the relay, which returns how long
 * it can wait. */
void udp_transport_call_relay(Transport *transport, const RelayLinkDesc *desc);
Micros udp_transport_step_relay(Transport *transport, bool is_listed);
const RelayView *udp_transport_relay(const Transport *transport);

/* An all-zero impairment costs nothing. Any other is done to the real datagrams, beneath ENet. */
Transport *udp_transport_client(Impairment impairment, uint64_t seed, Problem *problem);

/* Changes a client's impairment, even while it is connected. */
void udp_transport_impair(Transport *transport, Impairment impairment);

/* For tests: resends and impairment follow the `now` that is passed in, instead of the real clock. */
void udp_transport_follow_now(Transport *transport);
