/* IPv4 addresses, which are all that ENet has. */
#pragma once

#include "common/base/problem.h"

#include <stdint.h>

#define DEFAULT_PORT 24660

typedef uint32_t Ip;

static inline bool ip_equal(Ip a, Ip b) {
    return a == b;
}

static inline Ip ip_from_v4(uint32_t number) {
    return number;
}

/* Both in the host's byte order. */
typedef struct Address {
    uint32_t ip;
    uint16_t port;
} Address;

#define IP_ANY 0U
#define IP_LOOPBACK 0x7f000001U

typedef struct AddressText {
    char text[sizeof "255.255.255.255:65535"];
} AddressText;

static inline bool address_equal(Address a, Address b) {
    return a.ip == b.ip && a.port == b.port;
}

AddressText address_text(Address address);
AddressText ip_text(uint32_t ip);

/* Dotted numbers only, so it never waits for a name look-up. */
bool ip_parse(const char *text, uint32_t *ip);

bool ip_is_loopback(uint32_t ip);

/* Loopback, a private range or a link-local one. Not 100.64.0.0/10, which a carrier's customers share. */
bool ip_is_local(uint32_t ip);
