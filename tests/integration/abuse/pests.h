/* Everything that the crowd test does to a server on loopback. */
#pragma once

#include "client/core/client.h"
#include "common/base/hash.h"

/* More than the server has spare slots. */
#define LOITERERS 128
#define REPLAYS_KEPT 64

typedef struct Datagram {
    size_t size;
    uint8_t bytes[DATAGRAM_LIMIT];
} Datagram;

typedef struct Pests {
    Address server;
    Random random;
    UdpSocket junk_socket;
    Transport *loiterers[LOITERERS]; /* They connect, and never finish. */
    size_t loiterings, loiterers_displaced;
    Client *talker, *flooder; /* One stays under the limit on messages, and one does not. */
    Transport *deaf_transport;
    Connection *deaf; /* Joins and asks, but never reads. */
    bool deaf_has_joined;

    /* An honest player whose datagrams pass through a relay that alters and replays them. */
    Client *victim;
    UdpSocket relay_socket;
    Datagram replays[REPLAYS_KEPT];
    size_t relayed;
} Pests;

Client *member_create(Address server, const char *name);

Pests *pests_create(Address server);
void pests_destroy(Pests *pests);

/* Keeps their connections going. */
void pests_tend(Pests *pests);
bool pests_have_joined(const Pests *pests);

/* One round of everything, with this many datagrams of garbage. */
void pests_strike(Pests *pests, int junk_count);
