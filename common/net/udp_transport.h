/* The real network, through ENet. */
#pragma once

#include "common/net/sim_network.h"

/* Port 0 takes a free one. Returns NULL on failure. */
Transport *udp_transport_listen(Address address, uint16_t capacity, Problem *problem);

/* An all-zero impairment costs nothing. Any other is done to the real datagrams, beneath ENet. */
Transport *udp_transport_client(Impairment impairment, uint64_t seed, Problem *problem);
