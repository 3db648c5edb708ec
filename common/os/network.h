/* IP addresses, this machine's networks, name look-ups and socket settings. Only IPv4 is spoken so far. */
#pragma once

#include "common/base/hash.h"
#include "common/base/problem.h"
#include "common/os/descriptor.h"

#include <string.h>

/* Only this module looks inside. An IPv4 address is kept as IPv6 maps it. All zero means any address. */
typedef struct Ip {
    uint8_t opaque[16];
} Ip;

#define IP_ANY ((Ip){{0}})
#define IP_LOOPBACK ip_from_v4(0x7f000001)

typedef struct AddressText {
    char text[64];
} AddressText;

/* The number of 10.0.0.1 is 0x0a000001. These two are for ENet and for simulations. */
Ip ip_from_v4(uint32_t number);
uint32_t ip_to_v4(Ip ip);

static inline bool ip_equal(Ip a, Ip b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

uint64_t ip_hash(uint64_t seed, Ip ip);
AddressText ip_text(Ip ip);

/* Dotted numbers only, so it never waits for a name look-up. */
bool ip_parse(const char *text, Ip *ip);

/* May wait many seconds for a name, so keep it off the frame loop. Safe on any thread. */
bool ip_resolve(const char *host, Ip *ip, Problem *problem);

bool ip_is_loopback(Ip ip);

/* Loopback, a private range or a link-local one. Not 100.64.0.0/10, which a carrier's customers share. */
bool ip_is_local(Ip ip);

#define LAN_LIMIT 32

typedef struct Lan {
    Ip ip;
    Ip broadcast; /* IP_ANY if it has none. */
} Lan;

/* Those that are up, less loopback, with the one where friends most likely are first. Sends nothing. */
size_t lan_list(Lan lans[LAN_LIMIT]);

/* The address to put in an invitation; loopback if there is no other. */
Ip lan_own_ip(void);

/* Keeps a UDP socket from child processes, and has the system discard empty and oversized datagrams. */
void socket_restrict(Descriptor socket, uint32_t largest_datagram);
