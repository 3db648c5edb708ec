/* Lets a LAN search find a server that its broadcast to the usual port would miss: one that is bound to one
 * address, or to another port. All such servers of a machine share one more port, on which they only listen.
 */
#pragma once

#include "common/net/endpoint.h"

#define LAN_BEACON_PORT 24659

typedef struct LanBeacon {
    UdpSocket socket; /* Its descriptor is NO_DESCRIPTOR if the server needs no beacon, or can have none. */
    Ip server;
    uint32_t interface; /* Of the server's address, or 0 for all. */
    UdpDatagram heard;
} LanBeacon;

void lan_beacon_open(LanBeacon *beacon, Address server);
void lan_beacon_close(LanBeacon *beacon);

/* Takes a datagram from a link that the server is on, with the route by which the server's own socket can
 * answer. It gives up after a few that are not. */
bool lan_beacon_next(LanBeacon *beacon, Incoming *incoming);
