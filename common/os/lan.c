#include "common/os/lan.h"

#include "common/base/util.h"
#include "common/os/file.h"
#include "common/os/socket_address.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <stdlib.h>

#include <linux/if_addr.h>

#define V6_TABLE "/proc/self/net/if_inet6"
#define V6_TABLE_LIMIT ((size_t)1 << 20)

static bool is_usable(const struct ifaddrs *interface, int family) {
    return interface->ifa_addr && interface->ifa_netmask && interface->ifa_addr->sa_family == family &&
           (interface->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
}

/* Each line of the table has an address, its interface, its prefix, its scope and its flags. */
static bool is_passing_v6(Ip ip, const char *table) {
    char digits[2 * sizeof ip.opaque + 1];
    for (size_t i = 0; i < sizeof ip.opaque; i++) {
        snprintf(digits + 2 * i, 3, "%02x", ip.opaque[i]);
    }
    char *rest = table ? strstr(table, digits) : NULL;
    unsigned long flags = 0;
    for (int column = 0; rest && column < 5; column++) {
        flags = strtoul(rest, &rest, 16);
    }
    return ip_interface(ip) != 0 || flags & (IFA_F_TEMPORARY | IFA_F_DEPRECATED | IFA_F_DADFAILED);
}

static LanKind kind_of(const struct ifaddrs *interface, Ip ip, const char *v6_table) {
    static const char *const virtual_names[] = {"docker", "br-", "virbr",  "vboxnet", "vmnet",
                                                "lxc",    "lxd", "podman", "cni"};
    for (size_t i = 0; i < COUNT_OF(virtual_names); i++) {
        if (strncmp(interface->ifa_name, virtual_names[i], strlen(virtual_names[i])) == 0) {
            return LAN_VIRTUAL;
        }
    }
    if (ip_is_v4(ip) ? ip_to_v4(ip) >> 16 == 0xa9fe : is_passing_v6(ip, v6_table)) {
        return LAN_PASSING;
    }
    return interface->ifa_flags & IFF_BROADCAST ? LAN_ORDINARY : LAN_TUNNEL;
}

static Lan lan_of(const struct ifaddrs *interface, const char *v6_table) {
    Lan lan = {.ip = address_from_system(interface->ifa_addr).ip,
               .mask = address_from_system(interface->ifa_netmask).ip,
               .interface = if_nametoindex(interface->ifa_name)};
    lan.kind = kind_of(interface, lan.ip, v6_table);
    uint32_t host_bits = ~ip_to_v4(lan.mask);
    if (ip_is_v4(lan.ip) && interface->ifa_flags & IFF_BROADCAST && host_bits > 1) {
        lan.broadcast = ip_from_v4(ip_to_v4(lan.ip) | host_bits);
    } else if (ip_interface(lan.ip) != 0 && interface->ifa_flags & IFF_MULTICAST) {
        lan.broadcast = (Ip){{0xff, 0x02, [15] = 1}};
    }
    return lan;
}

static size_t add_family(Lan lans[LAN_LIMIT], size_t count, const struct ifaddrs *interfaces, int family,
                         const char *v6_table) {
    size_t first = count;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (!is_usable(each, family)) {
            continue;
        }
        /* Each family has half the room, and keeps its best. */
        Lan lan = lan_of(each, v6_table);
        size_t end = first + LAN_LIMIT / 2;
        size_t at = count;
        while (at > first && lans[at - 1].kind > lan.kind) {
            at--;
        }
        if (at < end) {
            count += count < end;
            memmove(&lans[at + 1], &lans[at], (count - 1 - at) * sizeof lan);
            lans[at] = lan;
        }
    }
    return count;
}

size_t lan_list(Lan lans[LAN_LIMIT]) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0) {
        return 0;
    }
    char *v6_table = file_read(V6_TABLE, V6_TABLE_LIMIT, NULL, &(Problem){""});
    size_t count = add_family(lans, 0, interfaces, AF_INET, NULL);
    count = add_family(lans, count, interfaces, AF_INET6, v6_table);
    free(v6_table);
    freeifaddrs(interfaces);
    return count;
}

bool lan_holds(const Lan *lan, Ip ip) {
    bool holds = ip_is_v4(ip) == ip_is_v4(lan->ip);
    for (size_t i = 0; i < sizeof ip.opaque; i++) {
        holds &= ((ip.opaque[i] ^ lan->ip.opaque[i]) & lan->mask.opaque[i]) == 0;
    }
    return holds;
}

static bool has_lan(Ip ip, bool must_be_own) {
    Lan lans[LAN_LIMIT];
    for (size_t i = lan_list(lans); i-- > 0;) {
        if (must_be_own ? ip_equal(lans[i].ip, ip) : lan_holds(&lans[i], ip)) {
            return true;
        }
    }
    return false;
}

bool lan_is_near(Ip ip) {
    return has_lan(ip, false);
}

bool lan_is_own(Ip ip) {
    return ip_is_loopback(ip) || has_lan(ip, true);
}

static void offer(OwnAddresses *own, Ip ip, LanKind kind) {
    if (ip_is_v4(ip) && kind <= LAN_TUNNEL) {
        *(kind == LAN_TUNNEL ? &own->tunnel : &own->v4) = ip;
    } else if (kind == LAN_ORDINARY && !ip_is_local(ip)) {
        own->v6 = ip;
    }
    /* A link-local IPv6 address names an interface, which is another one on a friend's machine. */
    if (ip_interface(ip) == 0) {
        own->any = ip;
    }
}

OwnAddresses lan_own_addresses(Ip bound) {
    OwnAddresses own = {0};
    if (!ip_is_any(bound)) {
        if (!ip_is_loopback(bound)) {
            offer(&own, bound, LAN_ORDINARY);
        }
        return own;
    }
    Lan lans[LAN_LIMIT];
    /* The best come last, and so stay. */
    for (size_t i = lan_list(lans); i-- > 0;) {
        if (ip_is_v4(lans[i].ip) || !ip_is_v4(bound)) {
            offer(&own, lans[i].ip, lans[i].kind);
        }
    }
    return own;
}
