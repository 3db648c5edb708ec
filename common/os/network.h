/* IP addresses of both families, and name look-ups. */
#pragma once

#include "common/base/hash.h"
#include "common/base/problem.h"
#include "common/os/descriptor.h"

#include <string.h>

/* Only common/os looks inside. An IPv4 address is kept as IPv6 maps it, and a link-local IPv6 address holds
 * the number of its interface. */
typedef struct Ip {
    uint8_t opaque[16];
} Ip;

typedef struct Address {
    Ip ip;
    uint16_t port;
} Address;

#define IP_ANY ((Ip){{0}}) /* Of both families. */
#define IP_ANY_V4 ip_from_v4(0)
#define IP_LOOPBACK ip_from_v4(0x7f000001)

typedef struct AddressText {
    char text[72];
} AddressText;

/* The number of 10.0.0.1 is 0x0a000001. */
Ip ip_from_v4(uint32_t number);
uint32_t ip_to_v4(Ip ip);
bool ip_is_v4(Ip ip);

static inline bool ip_equal(Ip a, Ip b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

uint64_t ip_hash(uint64_t seed, Ip ip);
AddressText ip_text(Ip ip);

/* Numbers only, so it never waits for a name look-up. A link-local IPv6 address may end with %INTERFACE. */
bool ip_parse(const char *text, Ip *ip);

/* Returns how many addresses the name has, up to `limit` and best first, or 0. It may wait many seconds, so
 * keep it off the frame loop. Safe on any thread. */
size_t ip_resolve(const char *host, Ip *ips, size_t limit, Problem *problem);

/* IP_ANY or IP_ANY_V4. */
bool ip_is_any(Ip ip);
bool ip_is_loopback(Ip ip);

/* Loopback, a private range or a link-local one. Not 100.64.0.0/10, which a carrier's customers share. */
bool ip_is_local(Ip ip);

/* One that the whole internet can call: neither local, nor a carrier's shared one, nor reserved. */
bool ip_is_public(Ip ip);

/* What limits and bans count as one address. That is the /64 of a routed IPv6 address, since its owner can
 * take any other in it. The text ends with /64 for those. */
Ip ip_group(Ip ip);
AddressText ip_group_text(Ip ip);

static inline bool ip_same_group(Ip a, Ip b) {
    return ip_equal(ip_group(a), ip_group(b));
}

/* The interface of a link-local IPv6 address. Other addresses have 0, and are left as they are. */
uint32_t ip_interface(Ip ip);
Ip ip_on_interface(Ip ip, uint32_t interface);
