/* Two homes in which the host's router is a real one: a NAT, a firewall for both families, and miniupnpd.
 * The variable MINIUPNPD names the program, unless it is installed. Without it a test is skipped. */
#pragma once

#include "tests/integration/reach/reach.h"

/* miniupnpd maps nothing from the ranges that are kept for examples. These exist only on the test's own
 * cable, and its machines have no way out. */
#define OUTER_V4 "192.0.1.1"
#define OTHER_OUTER_V4 "192.0.1.7"

#define ONLY_UPNP "enable_upnp=yes\nenable_natpmp=no\n"
#define ONLY_NAT_PMP "enable_upnp=no\nenable_natpmp=yes\n"
#define UPNP_AND_NAT_PMP "enable_upnp=yes\nenable_natpmp=yes\n"

/* The daemon does not run yet. */
Homes router_homes_create(void);

/* Waits until it serves. `settings` are lines of miniupnpd.conf. */
Process *router_start(const Homes *homes, const char *settings);

/* As when the power fails: it forgets its mappings. */
void router_cut_power(const Homes *homes, Process *daemon);

/* The address has no prefix. */
void router_set_outer_address(const Homes *homes, const char *ip);

/* The router's rules, as nft lists them. It lasts until the next call. */
const char *router_rules(const Homes *homes);
