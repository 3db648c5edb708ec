#include "common/net/lan.h"

#include "common/base/util.h"
#include "common/net/address.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

enum { RANK_ORDINARY, RANK_TUNNEL, RANK_SELF_ASSIGNED, RANK_VIRTUAL, RANK_COUNT };

static uint32_t ip_of(const struct sockaddr *address) {
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
}

static bool is_usable(const struct ifaddrs *interface) {
    return interface->ifa_addr && interface->ifa_addr->sa_family == AF_INET &&
           (interface->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
}

static int rank_of(const struct ifaddrs *interface) {
    /* Bridges to containers and virtual machines, which nobody else can reach. */
    static const char *const virtual_names[] = {"docker", "br-", "virbr",  "vboxnet", "vmnet",
                                                "lxc",    "lxd", "podman", "cni"};
    for (size_t i = 0; i < COUNT_OF(virtual_names); i++) {
        if (strncmp(interface->ifa_name, virtual_names[i], strlen(virtual_names[i])) == 0) {
            return RANK_VIRTUAL;
        }
    }
    if (ip_of(interface->ifa_addr) >> 16 == 0xa9fe) {
        return RANK_SELF_ASSIGNED;
    }
    return interface->ifa_flags & IFF_BROADCAST ? RANK_ORDINARY : RANK_TUNNEL;
}

static Lan lan_of(const struct ifaddrs *interface) {
    Lan lan = {.ip = ip_of(interface->ifa_addr)};
    uint32_t host_bits = interface->ifa_netmask ? ~ip_of(interface->ifa_netmask) : 0;
    if (interface->ifa_flags & IFF_BROADCAST && host_bits > 1) {
        lan.broadcast = lan.ip | host_bits;
    }
    return lan;
}

size_t lan_list(Lan lans[LAN_LIMIT]) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0) {
        return 0;
    }
    size_t count = 0;
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (const struct ifaddrs *each = interfaces; each && count < LAN_LIMIT; each = each->ifa_next) {
            if (is_usable(each) && rank_of(each) == rank) {
                lans[count++] = lan_of(each);
            }
        }
    }
    freeifaddrs(interfaces);
    return count;
}

uint32_t lan_own_ip(void) {
    Lan lans[LAN_LIMIT];
    return lan_list(lans) > 0 ? lans[0].ip : IP_LOOPBACK;
}
