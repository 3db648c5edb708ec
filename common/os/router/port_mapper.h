/* Keeps a UDP port open in the home's router, from threads of its own: forwarded for IPv4, and let through
 * the firewall for IPv6. It asks again and again, and so follows a router that restarts or changes its
 * address. */
#pragma once

#include "common/os/router/mapping.h"

/* A program that is killed leaves its mapping for no longer than the lease. */
#define MAPPING_LEASE_SECONDS 1200
#define MAPPING_CHECK_PERIOD (60 * SECOND)

typedef struct PortMapperDesc {
    Address bound;
    bool only_looks; /* Finds the router and its outer address, and asks it for nothing. */
    uint32_t lease_seconds;
    Micros check_period; /* At most half the lease. */
} PortMapperDesc;

typedef struct PortMappings {
    Mapping v4, v6; /* A family in which the port has no address to open is MAPPING_NOT_LISTENING. */
} PortMappings;

typedef struct PortMapper PortMapper;

PortMapper *port_mapper_start(const PortMapperDesc *desc);

/* It never waits for the router. Without a mapper, or in a pause, both mappings are MAPPING_OFF.
 */
PortMappings port_mapper_view(PortMapper *mapper);

/* A pause removes what it opened, and then sends nothing. Going on, even with no pause, asks again at once.
 */
void port_mapper_pause(PortMapper *mapper, bool is_paused);

/* Removes what it opened, frees the mapper if there is one, and sets the pointer to NULL. After `timeout` the
 * removal goes on unwatched. */
void port_mapper_stop(PortMapper **mapper, Micros timeout);
