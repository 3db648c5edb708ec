/* The router by which this machine reaches the internet over IPv4. */
#pragma once

#include "common/os/network.h"

typedef struct Gateway {
    Ip router;
    Ip own; /* This machine's address on the router's network. */
} Gateway;

/* False if there is none. Sends nothing. */
bool gateway_find(Gateway *gateway);
