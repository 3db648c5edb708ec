#include "common/os/ip_range.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <stdio.h>
#include <stdlib.h>

#define ADDRESS_BITS 128
#define V4_MAPPING_BITS (ADDRESS_BITS - IP_RANGE_V4_BITS)

static unsigned group_bits(Ip ip) {
    return ip_is_v4(ip) ? IP_RANGE_V4_BITS : IP_RANGE_V6_BITS;
}

IpRange ip_range_around(Ip ip, unsigned bits) {
    IpRange range = {ip_on_interface(ip, 0), MIN(bits, group_bits(ip))};
    unsigned kept = range.bits + (ip_is_v4(ip) ? V4_MAPPING_BITS : 0);
    for (unsigned byte = kept / 8; byte < sizeof ip.opaque; byte++) {
        range.first.opaque[byte] &= (uint8_t)(byte == kept / 8 ? 0xff00U >> kept % 8 : 0);
    }
    return range;
}

bool ip_range_parse(const char *text, IpRange *range) {
    AddressText copy;
    text_copy(copy.text, sizeof copy.text, text);
    char *digits = copy.text;
    const char *numbers = text_split(&digits, '/');
    Ip ip;
    if (!digits || !*digits || strlen(digits) > 3 || digits[strspn(digits, "0123456789")] ||
        !ip_parse(numbers, &ip)) {
        return false;
    }
    unsigned bits = (unsigned)strtoul(digits, NULL, 10);
    unsigned lowest = ip_is_v4(ip) && strchr(numbers, ':') ? V4_MAPPING_BITS : 0;
    if (bits < lowest || bits > (strchr(numbers, ':') ? ADDRESS_BITS : IP_RANGE_V4_BITS)) {
        return false;
    }
    *range = ip_range_around(ip, bits - lowest);
    return true;
}

bool ip_range_is_one_group(IpRange range) {
    return range.bits == group_bits(range.first);
}

bool ip_range_holds(IpRange range, Ip ip) {
    return ip_is_v4(ip) == ip_is_v4(range.first) &&
           ip_equal(ip_range_around(ip, range.bits).first, range.first);
}

AddressText ip_range_text(IpRange range) {
    AddressText result;
    snprintf(result.text, sizeof result.text, "%.60s/%u", ip_text(range.first).text, range.bits);
    return result;
}
