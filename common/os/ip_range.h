/* Blocks of addresses, as in 203.0.113.0/24 and 2001:db8::/32. */
#pragma once

#include "common/os/network.h"

/* Nothing narrower than an ip_group is told apart. */
#define IP_RANGE_V4_BITS 32
#define IP_RANGE_V6_BITS 64

typedef struct IpRange {
    Ip first;
    unsigned bits; /* The prefix's length, within its own family. */
} IpRange;

IpRange ip_range_around(Ip ip, unsigned bits);

/* ADDRESS/BITS, with any address of the range. A prefix longer than a group's gives the group. */
bool ip_range_parse(const char *text, IpRange *range);

/* Whether it is what limits and bans count as one address. */
bool ip_range_is_one_group(IpRange range);

/* Never for an address of the other family. */
bool ip_range_holds(IpRange range, Ip ip);

AddressText ip_range_text(IpRange range);
