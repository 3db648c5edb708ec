/* The networks that this machine is on. Asking sends nothing. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define LAN_LIMIT 32

typedef struct Lan {
    uint32_t ip;
    uint32_t broadcast; /* 0 if it has none. */
} Lan;

/* Those that are up, less loopback, with the one where friends most likely are first. Returns how many. */
size_t lan_list(Lan lans[LAN_LIMIT]);

/* The address to put in an invitation; loopback if there is no other. */
uint32_t lan_own_ip(void);
