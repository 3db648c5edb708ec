/* Where datagrams come from and go to. */
#pragma once

#include "common/os/network.h"

#include <stdio.h>

#define DEFAULT_PORT 24660

typedef struct Address {
    Ip ip;
    uint16_t port;
} Address;

static inline bool address_equal(Address a, Address b) {
    return ip_equal(a.ip, b.ip) && a.port == b.port;
}

static inline AddressText address_text(Address address) {
    AddressText result;
    snprintf(result.text, sizeof result.text, "%.56s:%u", ip_text(address.ip).text, address.port);
    return result;
}
