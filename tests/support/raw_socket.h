/* A bare UDP socket on loopback, for tests that forge or pass on datagrams. */
#pragma once

#include "common/os/udp_socket.h"
#include "tests/support/test.h"

static inline UdpSocket raw_socket_open(Address *address) {
    UdpSocket udp;
    assert_true(udp_socket_open(&udp, &(UdpSocketDesc){.address = {IP_LOOPBACK, 0}}, &(Problem){0}));
    *address = udp.address;
    return udp;
}

static inline void raw_socket_send(const UdpSocket *udp, Address to, const uint8_t *bytes, size_t size) {
    udp_socket_send(udp, (UdpPath){.remote = to}, bytes, size);
}
