#include "common/net/enet_platform.h"

#include "common/net/packet_filter.h"

#include <assert.h>
#include <sodium.h>

/* A shared ENet sees these only if the program exports them, whatever its default visibility. */
#define FOR_ENET __attribute__((visibility("default"), used))

/* No system gives this number to a socket. */
#define STAND_IN_SOCKET ((ENetSocket)-2)

static _Thread_local EnetPort *port_in_use;

void enet_platform_use(EnetPort *port) {
    port_in_use = port;
}

bool enet_platform_serves(const ENetHost *host) {
    return host->socket == STAND_IN_SOCKET;
}

ENetAddress enet_platform_address(Slot slot) {
    return (ENetAddress){slot, 1};
}

/* ENet checks a datagram as one buffer, and what it sends has at least two. */
uint32_t enet_platform_checksum(const ENetBuffer *buffers, size_t count) {
    return count == 1 && port_in_use->is_verified ? port_in_use->checksum
                                                  : packet_filter_checksum(buffers, count);
}

FOR_ENET int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                              size_t count) {
    (void)socket;
    uint8_t joined[DATAGRAM_LIMIT];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        assert(size + buffers[i].dataLength <= sizeof joined);
        memcpy(joined + size, buffers[i].data, buffers[i].dataLength);
        size += buffers[i].dataLength;
    }
    port_in_use->send(port_in_use, (Slot)address->host, joined, size);
    return (int)size;
}

FOR_ENET int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count) {
    (void)socket;
    assert(count == 1 && buffers->dataLength >= DATAGRAM_LIMIT);
    Slot slot = 0;
    port_in_use->is_verified = false;
    size_t size = port_in_use->receive(port_in_use, &slot, buffers->data);
    *address = enet_platform_address(slot);
    return (int)size;
}

FOR_ENET enet_uint32 enet_time_get(void) {
    return (enet_uint32)(port_in_use->now / MILLISECOND);
}

/* The IDs of connections come from this, and must be unguessable. */
FOR_ENET enet_uint32 enet_host_random_seed(void) {
    return randombytes_random();
}

FOR_ENET ENetSocket enet_socket_create(ENetSocketType type) {
    (void)type;
    return STAND_IN_SOCKET;
}

/* The rest have nothing to do, since the port's owner opens, binds, waits on and closes the real socket. */

FOR_ENET int enet_initialize(void) {
    return 0;
}

FOR_ENET int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value) {
    (void)socket, (void)option, (void)value;
    return 0;
}

FOR_ENET int enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    (void)socket, (void)address;
    return -1;
}

FOR_ENET int enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    (void)socket, (void)address;
    return -1;
}

FOR_ENET int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 timeout) {
    (void)socket, (void)timeout;
    *condition = ENET_SOCKET_WAIT_NONE;
    return 0;
}

FOR_ENET void enet_socket_destroy(ENetSocket socket) {
    (void)socket;
}
