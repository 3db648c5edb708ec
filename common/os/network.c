#include "common/os/network.h"

#include "common/base/bytes.h"
#include "common/base/text.h"
#include "common/os/socket_address.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>

#define V4_OFFSET 12
#define INTERFACE_OFFSET 4 /* These bytes of a link-local address are zero on the wire. */
#define PREFIX_SIZE 8

Ip ip_from_v4(uint32_t number) {
    Ip ip = {{[V4_OFFSET - 2] = 0xff, 0xff}};
    store_u32(ip.opaque + V4_OFFSET, number);
    return ip;
}

uint32_t ip_to_v4(Ip ip) {
    return load_u32(ip.opaque + V4_OFFSET);
}

bool ip_is_v4(Ip ip) {
    return memcmp(ip.opaque, IP_ANY_V4.opaque, V4_OFFSET) == 0;
}

uint64_t ip_hash(uint64_t seed, Ip ip) {
    return hash_bytes(seed, ip.opaque, sizeof ip.opaque);
}

static bool is_link_local_v6(Ip ip) {
    return load_u32(ip.opaque) == 0xfe800000;
}

uint32_t ip_interface(Ip ip) {
    return is_link_local_v6(ip) ? load_u32(ip.opaque + INTERFACE_OFFSET) : 0;
}

Ip ip_on_interface(Ip ip, uint32_t interface) {
    if (is_link_local_v6(ip)) {
        store_u32(ip.opaque + INTERFACE_OFFSET, interface);
    }
    return ip;
}

AddressText ip_text(Ip ip) {
    AddressText result = {""};
    if (ip_is_v4(ip)) {
        inet_ntop(AF_INET, ip.opaque + V4_OFFSET, result.text, sizeof result.text);
        return result;
    }
    inet_ntop(AF_INET6, ip_on_interface(ip, 0).opaque, result.text, sizeof result.text);
    size_t length = strlen(result.text);
    if (ip_interface(ip) != 0) {
        snprintf(result.text + length, sizeof result.text - length, "%%%u", ip_interface(ip));
    }
    return result;
}

static uint32_t interface_named(const char *name) {
    bool is_number = strlen(name) < 10 && !name[strspn(name, "0123456789")];
    return is_number ? (uint32_t)strtoul(name, NULL, 10) : if_nametoindex(name);
}

bool ip_parse(const char *text, Ip *ip) {
    Ip parsed = IP_ANY_V4;
    AddressText copy;
    text_copy(copy.text, sizeof copy.text, text);
    char *name = copy.text;
    const char *numbers = text_split(&name, '%');
    if (strcmp(text, copy.text) != 0 && !name) {
        return false;
    }
    if (inet_pton(AF_INET, numbers, parsed.opaque + V4_OFFSET) != 1 &&
        inet_pton(AF_INET6, numbers, parsed.opaque) != 1) {
        return false;
    }
    parsed = ip_on_interface(parsed, name ? interface_named(name) : 0);
    if (name && ip_interface(parsed) == 0) {
        return false;
    }
    *ip = parsed;
    return true;
}

Address address_from_system(const struct sockaddr *system) {
    struct sockaddr_in v4;
    memcpy(&v4, system, sizeof v4);
    if (v4.sin_family == AF_INET) {
        return (Address){ip_from_v4(ntohl(v4.sin_addr.s_addr)), ntohs(v4.sin_port)};
    }
    const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)system;
    Ip ip;
    memcpy(ip.opaque, &v6->sin6_addr, sizeof ip.opaque);
    return (Address){ip_on_interface(ip, v6->sin6_scope_id), ntohs(v6->sin6_port)};
}

unsigned address_to_system(Address address, bool is_v6, struct sockaddr_in6 *system) {
    if (!is_v6 && (ip_is_v4(address.ip) || ip_is_any(address.ip))) {
        struct sockaddr_in v4 = {.sin_family = AF_INET,
                                 .sin_port = htons(address.port),
                                 .sin_addr = {htonl(ip_to_v4(address.ip))}};
        memcpy(system, &v4, sizeof v4);
        return sizeof v4;
    }
    *system = (struct sockaddr_in6){
        .sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = ip_interface(address.ip)};
    memcpy(&system->sin6_addr, ip_on_interface(address.ip, 0).opaque, sizeof address.ip.opaque);
    return sizeof *system;
}

size_t ip_resolve(const char *host, Ip *ips, size_t limit, Problem *problem) {
    struct addrinfo *found;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (error != 0) {
        problem_set(problem, "cannot find %s: %s; check the spelling and your network", host,
                    gai_strerror(error));
        return 0;
    }
    size_t count = 0;
    for (const struct addrinfo *entry = found; entry && count < limit; entry = entry->ai_next) {
        ips[count++] = address_from_system(entry->ai_addr).ip;
    }
    freeaddrinfo(found);
    return count;
}

static bool is_within(Ip ip, uint8_t first, uint8_t second, unsigned prefix_bits) {
    return ip_is_v4(ip) && (ip_to_v4(ip) >> 16 ^ (uint32_t)(first << 8 | second)) >> (16 - prefix_bits) == 0;
}

bool ip_is_any(Ip ip) {
    return ip_equal(ip, IP_ANY) || ip_equal(ip, IP_ANY_V4);
}

bool ip_is_loopback(Ip ip) {
    return is_within(ip, 127, 0, 8) || ip_equal(ip, (Ip){{[15] = 1}});
}

bool ip_is_local(Ip ip) {
    bool is_unique_local = (ip.opaque[0] & 0xfe) == 0xfc;
    return ip_is_loopback(ip) || is_within(ip, 10, 0, 8) || is_within(ip, 169, 254, 16) ||
           is_within(ip, 172, 16, 12) || is_within(ip, 192, 168, 16) || is_unique_local ||
           is_link_local_v6(ip);
}

bool ip_is_public(Ip ip) {
    if (!ip_is_v4(ip)) {
        return (ip.opaque[0] & 0xe0) == 0x20;
    }
    /* DS-Lite and 464XLAT number the customer's side of a carrier's NAT from 192.0.0.0/24. */
    bool is_shared = is_within(ip, 100, 64, 10) || ip_to_v4(ip) >> 8 == 0xc00000;
    return !ip_is_local(ip) && !is_shared && !is_within(ip, 0, 0, 8) && !is_within(ip, 224, 0, 3);
}

static bool is_grouped_by_prefix(Ip ip) {
    return !ip_is_v4(ip) && !ip_is_loopback(ip) && !is_link_local_v6(ip);
}

Ip ip_group(Ip ip) {
    if (is_grouped_by_prefix(ip)) {
        memset(ip.opaque + PREFIX_SIZE, 0, sizeof ip.opaque - PREFIX_SIZE);
    }
    return ip_on_interface(ip, 0);
}

AddressText ip_group_text(Ip ip) {
    AddressText result;
    snprintf(result.text, sizeof result.text, "%.60s%s", ip_text(ip_group(ip)).text,
             is_grouped_by_prefix(ip) ? "/64" : "");
    return result;
}
