#include "common/net/address.h"

#include "common/base/util.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

AddressText ip_text(uint32_t ip) {
    AddressText result = {0};
    inet_ntop(AF_INET, &(struct in_addr){htonl(ip)}, result.text, sizeof result.text);
    return result;
}

AddressText address_text(Address address) {
    AddressText result = ip_text(address.ip);
    size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, ":%u", address.port);
    return result;
}

bool ip_parse(const char *text, uint32_t *ip) {
    struct in_addr parsed;
    if (inet_pton(AF_INET, text, &parsed) != 1) {
        return false;
    }
    *ip = ntohl(parsed.s_addr);
    return true;
}

bool ip_is_loopback(uint32_t ip) {
    return ip >> 24 == 127;
}

bool ip_is_local(uint32_t ip) {
    static const struct {
        uint32_t first, prefix_bits;
    } ranges[] = {
        {0x0a000000, 8},  /* 10.0.0.0 */
        {0xa9fe0000, 16}, /* 169.254.0.0 */
        {0xac100000, 12}, /* 172.16.0.0 */
        {0xc0a80000, 16}, /* 192.168.0.0 */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if ((ip ^ ranges[i].first) >> (32 - ranges[i].prefix_bits) == 0) {
            return true;
        }
    }
    return ip_is_loopback(ip);
}
