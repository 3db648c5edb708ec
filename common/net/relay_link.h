/* A host's end of its link to a relay. It registers again every few seconds, which also holds a NAT open and
 * mends the link after either end has restarted or moved. Names and the password's key are worked out on
 * other threads, so it never waits. */
#pragma once

#include "common/net/control.h"
#include "common/net/destination.h"
#include "common/net/endpoint.h"
#include "common/net/relay_view.h"

typedef struct RelayLinkDesc {
    Way relay;
    KeyPair key;
    const char *password; /* Copied. Empty for none. */
} RelayLinkDesc;

typedef struct RelayLink RelayLink;

/* Borrows the endpoint, and tells it whose datagrams to unwrap. */
RelayLink *relay_link_create(const RelayLinkDesc *desc, Endpoint *endpoint);

/* Takes leave of the relay. Does nothing with NULL. */
void relay_link_destroy(RelayLink *link, Micros now);

/* `listing` is what the relay's list should say of this server, or NULL. Returns when the link next has work
 * that no datagram will announce. What it sends leaves with the endpoint's next flush. */
Micros relay_link_step(RelayLink *link, const ServerStatus *listing, Micros now);

/* Returns whether the datagram was the relay's word to this link. Step it afterwards. */
bool relay_link_hear(RelayLink *link, const Incoming *incoming, Micros now);

const RelayView *relay_link_view(const RelayLink *link);
