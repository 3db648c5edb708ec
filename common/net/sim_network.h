/* A network that exists only in memory. The same seed and calls give the same deliveries. */
#pragma once

#include "common/net/transport.h"

/* What a client's link does to datagrams, in each direction. */
typedef struct Impairment {
    uint32_t lag_ms;    /* The round trip; half is added each way. */
    uint32_t jitter_ms; /* Each datagram is up to this much earlier or later, and so may overtake. */
    uint32_t loss_percent;
    uint32_t duplicate_percent;
} Impairment;

typedef struct SimNetwork SimNetwork;

SimNetwork *sim_network_create(uint64_t seed);

/* Destroy its transports first. */
void sim_network_destroy(SimNetwork *network);

Transport *sim_network_listen(SimNetwork *network, Address address, uint16_t capacity);
Transport *sim_network_client(SimNetwork *network, uint32_t ip, Impairment impairment);

/* These take a client's transport. 100% loss cuts its link. */
void sim_network_impair(Transport *client, Impairment impairment);
void sim_network_move(Transport *client, uint32_t ip);
