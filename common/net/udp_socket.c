#include "common/net/udp_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#ifdef __linux__
#include <linux/filter.h>
#endif

Address address_from_enet(ENetAddress address) {
    return (Address){ENET_NET_TO_HOST_32(address.host), address.port};
}

ENetAddress address_to_enet(Address address) {
    return (ENetAddress){ENET_HOST_TO_NET_32(address.ip), address.port};
}

/* An empty or a huge datagram ends ENet's reading, and starting again scans every peer twice. That makes them
 * a cheap flood, so the kernel is asked to discard them. */
static void discard_disruptive_sizes(ENetSocket socket) {
#ifdef __linux__
    enum { UDP_HEADER_SIZE = 8 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT, UDP_HEADER_SIZE + ENET_PROTOCOL_MAXIMUM_MTU, 1, 0),
        BPF_STMT(BPF_RET, UINT32_MAX),
        BPF_STMT(BPF_RET, 0),
    };
    struct sock_fprog program;
    memset(&program, 0, sizeof program);
    program.len = sizeof steps / sizeof steps[0];
    program.filter = steps;
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program);
#else
    (void)socket;
#endif
}

static const char *cure_for(int error) {
    switch (error) {
    case EADDRINUSE:
        return "; stop the program that has the port, or choose another port";
    case EACCES:
        return "; choose a port from 1024 up";
    case EADDRNOTAVAIL:
        return "; choose one of this machine's addresses, or 0.0.0.0 for all";
    default:
        return "";
    }
}

bool udp_socket_bind(ENetSocket socket, Address *address, Problem *problem) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    discard_disruptive_sizes(socket);
    ENetAddress bound = address_to_enet(*address);
    if (enet_socket_bind(socket, &bound) != 0 || enet_socket_get_address(socket, &bound) != 0) {
        int error = errno;
        return problem_set(problem, "cannot use UDP port %u on %s: %s%s", address->port,
                           ip_text(address->ip).text, strerror(error), cure_for(error));
    }
    *address = address_from_enet(bound);
    return true;
}

bool udp_socket_send(ENetSocket socket, Address to, uint8_t *bytes, size_t size) {
    ENetAddress address = address_to_enet(to);
    ENetBuffer buffer = {.dataLength = size};
    buffer.data = bytes;
    return enet_socket_send(socket, &address, &buffer, 1) >= 0;
}

bool udp_socket_would_block(void) {
    return errno == EWOULDBLOCK;
}
