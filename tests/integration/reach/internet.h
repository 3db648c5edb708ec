/* Two homes that cannot call each other, and a relay on the internet between them. */
#pragma once

#include "tests/integration/reach/reach.h"

typedef enum Uplink {
    UPLINK_ORDINARY_NAT,
    UPLINK_SYMMETRIC_NAT,
    UPLINK_CARRIER_NAT, /* The home's own NAT, and then the carrier's symmetric one. */
    UPLINK_IPV6_ONLY,   /* Behind a firewall that lets only answers in. */
    UPLINK_COUNT,
} Uplink;

const char *uplink_name(Uplink uplink);

typedef struct Home {
    Machine computer, router;
    char seen_as[48]; /* Its address on the internet, as a log writes it before the port. */
} Home;

/* The relay's machine routes between the homes. It has this name, for an address of each family. */
#define RELAY_NAME "relay.test"
#define RELAY_V4 "203.0.113.1"

typedef struct Internet {
    Machine middle;
    Home host, friend;
} Internet;

Internet internet_create(Uplink host, Uplink friend);

/* Waits until it listens. */
Process *relay_await(Process *relay);
#define RELAY(machine, ...)                                                                                  \
    relay_await(netns_start(machine, WORDS("gloam-relay", "--data-dir", "relay", __VA_ARGS__)))

/* Waits until its relay has accepted it. */
Served relayed_await(Served server);
#define SERVE_RELAYED(machine, folder, ...)                                                                  \
    relayed_await(SERVE(machine, folder, "--relay", RELAY_NAME, __VA_ARGS__))
