#include "common/os/network.h"

#include "common/base/bytes.h"
#include "common/base/util.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <linux/filter.h>
#include <net/if.h>
#include <netdb.h>

#define V4_OFFSET 12

enum { RANK_ORDINARY, RANK_TUNNEL, RANK_SELF_ASSIGNED, RANK_VIRTUAL, RANK_COUNT };

Ip ip_from_v4(uint32_t number) {
    Ip ip = {{[V4_OFFSET - 2] = 0xff, 0xff}};
    store_u32(ip.opaque + V4_OFFSET, number);
    return number == 0 ? IP_ANY : ip;
}

uint32_t ip_to_v4(Ip ip) {
    return load_u32(ip.opaque + V4_OFFSET);
}

uint64_t ip_hash(uint64_t seed, Ip ip) {
    return hash_add(seed, ip_to_v4(ip));
}

AddressText ip_text(Ip ip) {
    AddressText result = {""};
    inet_ntop(AF_INET, ip.opaque + V4_OFFSET, result.text, sizeof result.text);
    return result;
}

bool ip_parse(const char *text, Ip *ip) {
    uint8_t bytes[4];
    if (inet_pton(AF_INET, text, bytes) != 1) {
        return false;
    }
    *ip = ip_from_v4(load_u32(bytes));
    return true;
}

static uint32_t number_of(const struct sockaddr *address) {
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr);
}

bool ip_resolve(const char *host, Ip *ip, Problem *problem) {
    struct addrinfo *found;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (error != 0) {
        return problem_set(problem, "cannot find %s: %s; check the spelling and your network", host,
                           gai_strerror(error));
    }
    const struct addrinfo *entry = found;
    while (entry && entry->ai_family != AF_INET) {
        entry = entry->ai_next;
    }
    *ip = ip_from_v4(entry ? number_of(entry->ai_addr) : 0);
    bool has_ipv4 = entry != NULL;
    freeaddrinfo(found);
    return has_ipv4 ||
           problem_set(problem,
                       "%s has only an IPv6 address, and ENet has no IPv6; ask the host for an IPv4 one",
                       host);
}

static bool is_within(Ip ip, uint8_t first, uint8_t second, unsigned prefix_bits) {
    return (ip_to_v4(ip) >> 16 ^ (uint32_t)(first << 8 | second)) >> (16 - prefix_bits) == 0;
}

bool ip_is_loopback(Ip ip) {
    return is_within(ip, 127, 0, 8);
}

bool ip_is_local(Ip ip) {
    return ip_is_loopback(ip) || is_within(ip, 10, 0, 8) || is_within(ip, 169, 254, 16) ||
           is_within(ip, 172, 16, 12) || is_within(ip, 192, 168, 16);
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
    if (number_of(interface->ifa_addr) >> 16 == 0xa9fe) {
        return RANK_SELF_ASSIGNED;
    }
    return interface->ifa_flags & IFF_BROADCAST ? RANK_ORDINARY : RANK_TUNNEL;
}

static Lan lan_of(const struct ifaddrs *interface) {
    uint32_t own = number_of(interface->ifa_addr);
    uint32_t host_bits = interface->ifa_netmask ? ~number_of(interface->ifa_netmask) : 0;
    bool has_broadcast = interface->ifa_flags & IFF_BROADCAST && host_bits > 1;
    return (Lan){ip_from_v4(own), ip_from_v4(has_broadcast ? own | host_bits : 0)};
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

Ip lan_own_ip(void) {
    Lan lans[LAN_LIMIT];
    return lan_list(lans) > 0 ? lans[0].ip : IP_LOOPBACK;
}

void socket_restrict(Descriptor socket, uint32_t largest_datagram) {
    enum { UDP_HEADER_SIZE = 8 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE + largest_datagram, 1, 0),
        BPF_STMT(BPF_RET, UINT32_MAX),
        BPF_STMT(BPF_RET, 0),
    };
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &(struct sock_fprog){COUNT_OF(steps), steps},
               sizeof(struct sock_fprog));
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}
