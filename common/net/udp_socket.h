/* ENet's sockets, in this game's terms. */
#pragma once

#include "common/net/address.h"

#include <enet/enet.h>

Address address_from_enet(ENetAddress address);
ENetAddress address_to_enet(Address address);

/* Replaces port 0 with the one that was given. */
bool udp_socket_bind(ENetSocket socket, Address *address, Problem *problem);

/* Never waits. False if the system refused it. */
bool udp_socket_send(ENetSocket socket, Address to, uint8_t *bytes, size_t size);

/* Whether the last failure only meant that there was nothing to read, or no room to write. */
bool udp_socket_would_block(void);
