/* A relay with no network, and hosts and players who speak to it one message at a time. */
#pragma once

#include "server/relay/relay.h"

typedef struct RelayRig {
    RelayOptions options;
    Relay *relay;
    Micros now;

    size_t sent_count; /* In answer to the latest datagram. The rest describe the last of those. */
    Address sent_to;
    size_t sent_size;
    uint8_t sent_bytes[DATAGRAM_LIMIT];
    RelayMessage sent; /* Of kind 0 if there was none. */
} RelayRig;

/* It is public until `options` are changed. `password` is borrowed, and may be NULL. */
RelayRig *relay_rig_create(const PasswordKey *password);
void relay_rig_destroy(RelayRig *rig);
void relay_rig_wait(RelayRig *rig, Micros duration);

/* Nobody is a neighbour. Both return `sent`. */
RelayMessage relay_rig_say(RelayRig *rig, Address from, RelayMessage message);
RelayMessage relay_rig_say_bytes(RelayRig *rig, Address from, const uint8_t *bytes, size_t size);

typedef struct RigHost {
    Address address;
    KeyPair key;
    uint64_t id, session;
    const PasswordKey *password;
    bool is_listed;
    uint8_t listing[RELAY_LISTING_SIZE];
} RigHost;

/* The same number gives the same key. */
RigHost rig_host(uint32_t number, Address address);
void rig_host_list(RigHost *host, const char *name);

/* The first asks for a challenge and makes the answer. The second sends that too, and notes any session. */
RelayMessage rig_host_registration(RelayRig *rig, const RigHost *host);
RelayMessage rig_host_register(RelayRig *rig, RigHost *host);

uint64_t rig_pass(RelayRig *rig, Address player);
