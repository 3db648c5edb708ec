/* A network that exists only in memory. The same seed and calls give the same deliveries. */
#pragma once

#include "common/net/impairment.h"
#include "common/net/transport.h"

typedef struct SimNetwork SimNetwork;

SimNetwork *sim_network_create(uint64_t seed);

/* Destroy its transports first. */
void sim_network_destroy(SimNetwork *network);

Transport *sim_network_listen(SimNetwork *network, Address address, uint16_t capacity);
Transport *sim_network_client(SimNetwork *network, uint32_t ip, Impairment impairment);

/* These take a client's transport. 100% loss cuts its link. */
void sim_network_impair(Transport *client, Impairment impairment);
void sim_network_move(Transport *client, uint32_t ip);
