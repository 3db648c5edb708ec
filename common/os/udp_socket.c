#include "common/os/udp_socket.h"

#include "common/base/util.h"
#include "common/os/socket_address.h"

#include <assert.h>
#include <errno.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <stdalign.h>

/* What goes with a datagram's bytes in a call to the system. */
typedef struct Envelope {
    struct sockaddr_in6 address;
    struct iovec payload;
    alignas(
        struct cmsghdr) uint8_t notes[CMSG_SPACE(sizeof(struct in6_pktinfo)) +
                                      CMSG_SPACE(sizeof(struct in_pktinfo)) + 2 * CMSG_SPACE(sizeof(int))];
} Envelope;

static void set_option(Descriptor descriptor, int level, int name, int value) {
    setsockopt(descriptor, level, name, &value, sizeof value);
}

static void discard_odd_sizes(Descriptor descriptor) {
    enum { UDP_HEADER_SIZE = 8 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE + DATAGRAM_LIMIT, 1, 0),
        BPF_STMT(BPF_RET, UINT32_MAX),
        BPF_STMT(BPF_RET, 0),
    };
    setsockopt(descriptor, SOL_SOCKET, SO_ATTACH_FILTER, &(struct sock_fprog){COUNT_OF(steps), steps},
               sizeof(struct sock_fprog));
}

/* An IPv6 socket follows the options of IPv4 in its IPv4 traffic. */
static void configure(Descriptor descriptor, const UdpSocketDesc *desc, bool is_v6) {
    bool is_wildcard = ip_is_any(desc->address.ip);
    set_option(descriptor, IPPROTO_IP, IP_TTL, FULL_HOP_LIMIT);
    /* A datagram that may not be fragmented needs no ID, which is costly to choose. */
    set_option(descriptor, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_PROBE);
    set_option(descriptor, IPPROTO_IP, IP_RECVTTL, true);
    set_option(descriptor, IPPROTO_IP, IP_PKTINFO, is_wildcard);
    if (is_v6) {
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, false);
        set_option(descriptor, IPPROTO_IPV6, IPV6_UNICAST_HOPS, FULL_HOP_LIMIT);
        set_option(descriptor, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, FULL_HOP_LIMIT);
        set_option(descriptor, IPPROTO_IPV6, IPV6_RECVHOPLIMIT, true);
        set_option(descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, is_wildcard);
    }
    if (desc->buffer_size > 0) {
        set_option(descriptor, SOL_SOCKET, SO_RCVBUF, desc->buffer_size);
        set_option(descriptor, SOL_SOCKET, SO_SNDBUF, desc->buffer_size);
    }
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, desc->is_shared);
    set_option(descriptor, SOL_SOCKET, SO_BROADCAST, desc->broadcasts);
    discard_odd_sizes(descriptor);
}

static const char *cure_for(int error) {
    switch (error) {
    case EADDRINUSE:
        return "; stop the program that has the port, or choose another port";
    case EACCES:
        return "; choose a port from 1024 up";
    case EADDRNOTAVAIL:
        return "; choose one of this machine's addresses, or :: for all";
    default:
        return "";
    }
}

bool udp_socket_open(UdpSocket *udp, const UdpSocketDesc *desc, Problem *problem) {
    enum { TYPE = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC };
    bool is_v6 = !ip_is_v4(desc->address.ip);
    Descriptor descriptor = socket(is_v6 ? AF_INET6 : AF_INET, TYPE, 0);
    if (descriptor < 0 && errno == EAFNOSUPPORT && ip_is_any(desc->address.ip)) {
        is_v6 = false;
        descriptor = socket(AF_INET, TYPE, 0);
    }
    if (descriptor < 0) {
        return problem_set(problem, "cannot make a UDP socket: %s", strerror(errno));
    }
    configure(descriptor, desc, is_v6);
    struct sockaddr_in6 bound = {0};
    socklen_t size = address_to_system(desc->address, is_v6, &bound);
    if (bind(descriptor, (struct sockaddr *)&bound, size) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&bound, &size) != 0) {
        int error = errno;
        descriptor_close(descriptor);
        return problem_set(problem, "cannot use UDP port %u on %s: %s%s", desc->address.port,
                           ip_equal(desc->address.ip, IP_ANY) ? "this machine"
                                                              : ip_text(desc->address.ip).text,
                           strerror(error), cure_for(error));
    }
    *udp = (UdpSocket){descriptor, address_from_system((struct sockaddr *)&bound)};
    return true;
}

void udp_socket_close(UdpSocket *udp) {
    descriptor_close(udp->descriptor);
    udp->descriptor = NO_DESCRIPTOR;
}

static void read_note(const struct cmsghdr *note, UdpDatagram *datagram) {
    UdpPath *path = &datagram->path;
    bool is_v4 = note->cmsg_level == IPPROTO_IP;
    const uint8_t *data = (const uint8_t *)note + CMSG_LEN(0);
    if (note->cmsg_type == (is_v4 ? IP_TTL : IPV6_HOPLIMIT)) {
        int hops;
        memcpy(&hops, data, sizeof hops);
        datagram->hop_limit = (uint8_t)hops;
    } else if (is_v4 && note->cmsg_type == IP_PKTINFO) {
        struct in_pktinfo info;
        memcpy(&info, data, sizeof info);
        /* For a broadcast, this is the interface's own address. */
        path->local = ip_from_v4(ntohl(info.ipi_spec_dst.s_addr));
        path->interface = (uint32_t)info.ipi_ifindex;
    } else if (!is_v4 && note->cmsg_type == IPV6_PKTINFO && !ip_is_v4(path->remote.ip)) {
        struct in6_pktinfo info;
        memcpy(&info, data, sizeof info);
        path->interface = info.ipi6_ifindex;
        if (!IN6_IS_ADDR_MULTICAST(&info.ipi6_addr)) {
            memcpy(path->local.opaque, &info.ipi6_addr, sizeof path->local.opaque);
            path->local = ip_on_interface(path->local, path->interface);
        }
    }
}

size_t udp_socket_receive(const UdpSocket *udp, UdpDatagram *datagrams, size_t limit) {
    assert(limit <= UDP_BATCH);
    Envelope envelopes[UDP_BATCH];
    struct mmsghdr messages[UDP_BATCH];
    for (size_t i = 0; i < limit; i++) {
        Envelope *envelope = &envelopes[i];
        envelope->payload = (struct iovec){datagrams[i].bytes, DATAGRAM_LIMIT};
        messages[i].msg_hdr = (struct msghdr){.msg_name = &envelope->address,
                                              .msg_namelen = sizeof envelope->address,
                                              .msg_iov = &envelope->payload,
                                              .msg_iovlen = 1,
                                              .msg_control = envelope->notes,
                                              .msg_controllen = sizeof envelope->notes};
    }
    int count = recvmmsg(udp->descriptor, messages, (unsigned)limit, 0, NULL);
    for (int i = 0; i < count; i++) {
        struct msghdr *message = &messages[i].msg_hdr;
        datagrams[i].path = (UdpPath){.remote = address_from_system(message->msg_name)};
        datagrams[i].hop_limit = 0;
        datagrams[i].size = messages[i].msg_len;
        for (struct cmsghdr *note = CMSG_FIRSTHDR(message); note; note = CMSG_NXTHDR(message, note)) {
            read_note(note, &datagrams[i]);
        }
    }
    return (size_t)MAX(count, 0);
}

static void add_note(struct msghdr *message, Envelope *envelope, int level, int type, const void *data,
                     size_t size) {
    struct cmsghdr note = {.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memset(envelope->notes, 0, CMSG_SPACE(size));
    memcpy(envelope->notes, &note, sizeof note);
    memcpy(envelope->notes + CMSG_LEN(0), data, size);
    message->msg_control = envelope->notes;
    message->msg_controllen = CMSG_LEN(size);
}

static struct msghdr address_message(const UdpSocket *udp, const UdpPath *path, const uint8_t *bytes,
                                     size_t size, Envelope *envelope) {
    envelope->payload.iov_len = size;
    memcpy(&envelope->payload.iov_base, (const void *)&bytes, sizeof bytes); /* The system only reads it. */
    struct msghdr message = {
        .msg_name = &envelope->address,
        .msg_namelen = address_to_system(path->remote, !ip_is_v4(udp->address.ip), &envelope->address),
        .msg_iov = &envelope->payload,
        .msg_iovlen = 1};
    if (!ip_is_v4(path->remote.ip) && IN6_IS_ADDR_MULTICAST(&envelope->address.sin6_addr)) {
        envelope->address.sin6_scope_id = path->interface;
    }
    if (ip_is_any(path->local)) {
        return message;
    }
    if (ip_is_v4(path->local)) {
        struct in_pktinfo info = {.ipi_spec_dst = {htonl(ip_to_v4(path->local))}};
        add_note(&message, envelope, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else {
        struct in6_pktinfo info = {.ipi6_ifindex = ip_interface(path->local)};
        memcpy(&info.ipi6_addr, ip_on_interface(path->local, 0).opaque, sizeof info.ipi6_addr);
        add_note(&message, envelope, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
    return message;
}

size_t udp_socket_send_all(const UdpSocket *udp, const UdpDatagram *datagrams, size_t count) {
    assert(count <= UDP_BATCH);
    Envelope envelopes[UDP_BATCH];
    struct mmsghdr messages[UDP_BATCH];
    for (size_t i = 0; i < count; i++) {
        messages[i].msg_hdr =
            address_message(udp, &datagrams[i].path, datagrams[i].bytes, datagrams[i].size, &envelopes[i]);
    }
    size_t refused = 0;
    for (size_t done = 0; done < count;) {
        int sent = sendmmsg(udp->descriptor, messages + done, (unsigned)(count - done), 0);
        refused += sent < 0 && errno != EWOULDBLOCK;
        done += (size_t)MAX(sent, 1);
    }
    return refused;
}

bool udp_socket_send(const UdpSocket *udp, UdpPath path, const uint8_t *bytes, size_t size) {
    Envelope envelope;
    struct msghdr message = address_message(udp, &path, bytes, size, &envelope);
    return sendmsg(udp->descriptor, &message, 0) >= 0 || errno == EWOULDBLOCK;
}
