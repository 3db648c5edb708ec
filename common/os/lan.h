/* The networks that this machine is on. */
#pragma once

#include "common/os/network.h"

#define LAN_LIMIT 64

/* In the order in which friends are likely to be there. */
typedef enum LanKind {
    LAN_ORDINARY,
    LAN_TUNNEL,
    LAN_PASSING, /* It is self-assigned, or will soon be replaced. */
    LAN_VIRTUAL, /* A bridge to containers or virtual machines, which nobody else can reach. */
    LAN_KIND_COUNT,
} LanKind;

/* One of this machine's addresses. */
typedef struct Lan {
    Ip ip, mask;
    Ip broadcast; /* Reaches everybody on the link, if sent by `interface`. IP_ANY if there is none. */
    uint32_t interface;
    LanKind kind;
} Lan;

/* Those that are up, less loopback: IPv4 and then IPv6, each by kind. Sends nothing. */
size_t lan_list(Lan lans[LAN_LIMIT]);

/* Whether an address is in the same subnet. */
bool lan_holds(const Lan *lan, Ip ip);

/* Whether it is on one of this machine's networks, and whether it is this machine's own. */
bool lan_is_near(Ip ip);
bool lan_is_own(Ip ip);

/* Where others can call a port of this machine. Each is IP_ANY if there is none. */
typedef struct OwnAddresses {
    Ip v4;     /* The best on an ordinary network. */
    Ip tunnel; /* An IPv4 one on a tunnel, such as a mesh VPN. */
    Ip v6;     /* A lasting one that is not local. */
    Ip any;    /* The best of whatever kind. */
} OwnAddresses;

OwnAddresses lan_own_addresses(Ip bound);
