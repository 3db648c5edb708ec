/* A listener and its callers on a made-up clock, over the simulated network or real ENet on loopback. */
#pragma once

#include "client/kit/sim_network.h"
#include "common/net/connection.h"
#include "common/net/listener.h"
#include "tests/support/test.h"

#define RIG_LOOPBACK 0x7f000001U
#define RIG_TICK (SECOND / 60)
#define RIG_CALLER_LIMIT 1100

/* What one end has heard. Each message that the rig sends starts with its number on its channel. */
typedef struct Heard {
    bool opened;
    DisconnectReason disconnect_reason;
    uint32_t messages[CHANNEL_COUNT];
    uint8_t fast_seen[512];
    size_t last_size;
} Heard;

typedef struct RigClient {
    Transport *transport;
    Connection *connection;
    ConnectionDesc desc;
    bool is_frozen; /* It neither reads nor sends. */
    Fingerprint server;
    Heard at_client, at_server;
    uint32_t sent_up[CHANNEL_COUNT], sent_down[CHANNEL_COUNT];
    Slot slot;
    PasswordProof proof;
} RigClient;

typedef struct Rig {
    SimNetwork *network; /* NULL for real ENet. */
    Micros now;
    KeyPair key;
    Transport *transport;
    Listener *listener;
    RigClient *by_slot[RIG_CALLER_LIMIT];
    RigClient callers[RIG_CALLER_LIMIT];
    size_t caller_count;
} Rig;

/* cmocka fixtures. */
int rig_simulated(void **state);
int rig_real(void **state);
int rig_destroy(void **state);

#define SIMULATED_TEST(test)                                                                                 \
    { #test " (simulated)", test, rig_simulated, rig_destroy, NULL }
#define REAL_TEST(test)                                                                                      \
    { #test " (ENet)", test, rig_real, rig_destroy, NULL }
#define TEST_ON_BOTH(test) SIMULATED_TEST(test), REAL_TEST(test)

Rig *rig_listen(void **state, uint16_t capacity);

/* A real caller's address is the system's choice, whatever `ip` says. */
RigClient *rig_add(Rig *rig, uint32_t ip, Impairment impairment);
void rig_dial(Rig *rig, RigClient *caller);

/* Dials, and runs until the caller is open or refused. */
void rig_call(Rig *rig, RigClient *caller);

/* Adds a caller on a perfect link, and asserts that it gets in. */
RigClient *rig_join(Rig *rig);

void rig_run(Rig *rig, Micros duration);

/* One tick of the listener, with no time passing. */
void rig_serve(Rig *rig);

/* `size` is at least 4. */
void rig_send_up(RigClient *caller, Channel channel, size_t size);
void rig_send_down(Rig *rig, RigClient *caller, Channel channel, size_t size);
