/* Where datagrams come from and go to. */
#pragma once

#include "common/os/network.h"

#define DEFAULT_PORT 24660
#define DEFAULT_RELAY_PORT 24661

static inline bool address_equal(Address a, Address b) {
    return ip_equal(a.ip, b.ip) && a.port == b.port;
}

/* 10.0.0.1:24660 or [fd00::1]:24660. */
AddressText address_text(Address address);

/* Cuts HOST, HOST:PORT, [HOST], [HOST]:PORT or a bare IPv6 address in two. Returns the host, or NULL if a
 * bracket is out of place. `*port` is NULL if there is none. */
char *address_split(char *text, char **port);

/* Digits alone, up to 65535. */
bool address_parse_port(const char *text, uint16_t *port);

/* The settings `bind`, an IP address, and `metrics`, an IP address and a port. */
bool address_parse_bind(const char *text, Ip *ip, Problem *problem);
bool address_parse_metrics(const char *text, Address *address, Problem *problem);

/* Checks of those two for option tables. */
bool address_check_bind(const char *text, Problem *problem);
bool address_check_metrics(const char *text, Problem *problem);

/* Who is at the other end of a connection, for the log, limits and bans. */
typedef struct Origin {
    Address address;
    /* It has a local address, and no router, proxy or relay stands between. An address that somebody else
     * reports is never a neighbour's. */
    bool is_neighbour;
    bool is_relayed;
} Origin;

/* The limits on an address do not apply to these. */
static inline bool origin_is_this_machine(Origin origin) {
    return origin.is_neighbour && ip_is_loopback(origin.address.ip);
}

#define ADDRESS_LIST_LIMIT 12

/* Where one server may be, best first. */
typedef struct AddressList {
    size_t count;
    Address addresses[ADDRESS_LIST_LIMIT];
    uint8_t ways[ADDRESS_LIST_LIMIT]; /* Which of a destination's ways each came from. */
    bool is_relay[ADDRESS_LIST_LIMIT];
    uint64_t relayed_host; /* What relays call the server. */
} AddressList;

static inline AddressList address_list_of(Address address) {
    return (AddressList){.count = 1, .addresses = {address}};
}

/* Its place, or `count`. */
size_t address_list_find(const AddressList *list, Address address);
void address_list_remove_at(AddressList *list, size_t place);

/* A server that says that it listens on every address is reached on loopback. */
static inline Address address_to_call(Address address) {
    return (Address){ip_is_any(address.ip) ? IP_LOOPBACK : address.ip, address.port};
}
