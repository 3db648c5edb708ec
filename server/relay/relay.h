/* A relay's rules. It has no socket and reads no clock: it is handed datagrams with their routes, and hands
 * back others, so any kind of route can lead to it. */
#pragma once

#include "common/net/endpoint.h"
#include "common/net/relay_message.h"
#include "common/os/log.h"
#include "server/relay/options.h"

typedef struct RelayDesc {
    const RelayOptions *options; /* These three are borrowed, and the last two may be NULL. */
    const PasswordKey *password;
    Log *log;
    KeyPair key;
    void (*send)(void *owner, const Route *route, const uint8_t *bytes, size_t size);
    void *owner;
} RelayDesc;

typedef enum RelayDrop {
    RELAY_DROP_MALFORMED, /* Or too large, or of a kind that only a relay sends. */
    RELAY_DROP_UNPROVED,
    RELAY_DROP_NO_HOST,
    RELAY_DROP_NO_PLAYER,
    RELAY_DROP_NO_ROOM,
    RELAY_DROP_RATE,
    RELAY_DROP_COUNT,
} RelayDrop;

typedef struct RelayCounts {
    uint64_t hosts, listed_hosts, players; /* Now. The others count from the start. */
    uint64_t host_arrivals, player_arrivals, datagrams_to_hosts, datagrams_to_players, list_pages;
    uint64_t drops[RELAY_DROP_COUNT];
    uint64_t refusals[RELAY_REFUSAL_COUNT]; /* Of hosts. */
} RelayCounts;

typedef struct Relay Relay;

Relay *relay_create(const RelayDesc *desc);

/* Tells the hosts, so that they look out for its return. */
void relay_destroy(Relay *relay);

void relay_hear(Relay *relay, const Incoming *incoming, Micros now);

/* Forgets those who have gone quiet. Returns when to call it next, which any relay_hear may bring forward. */
Micros relay_step(Relay *relay, Micros now);

RelayCounts relay_counts(const Relay *relay);

/* For logs and metrics. */
const char *relay_drop_name(RelayDrop drop);
const char *relay_refusal_name(RelayRefusal refusal);
