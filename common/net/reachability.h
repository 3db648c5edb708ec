/* By which ways friends can reach a host, in plain words. A way is said to work only once a player has come
 * in by it. The same words serve the Host screen, the log and `status`. */
#pragma once

#include "common/net/relay_view.h"
#include "common/os/lan.h"
#include "common/os/router/port_mapper.h"

typedef enum ReachWay { REACH_LAN, REACH_ROUTER, REACH_IPV6, REACH_RELAY, REACH_WAY_COUNT } ReachWay;

/* From the least promising to the most. */
typedef enum ReachState {
    REACH_OFF,
    REACH_FAILED,
    REACH_UNKNOWN, /* It depends on something that cannot be asked. */
    REACH_ASKING,
    REACH_PLANNED, /* It will be asked for when the game starts. */
    REACH_READY,
    REACH_WORKS,
} ReachState;

typedef struct ReachFacts {
    bool is_planned; /* No server runs yet. */
    bool is_advertised;
    uint16_t port;
    OwnAddresses own;
    PortMappings mappings;
    RelayView relay;
    bool is_used[REACH_WAY_COUNT]; /* A player has come in by it, as it is now. */
} ReachFacts;

typedef struct ReachFinding {
    ReachState state;
    Problem detail; /* Whole sentences. */
} ReachFinding;

typedef struct Reachability {
    ReachFinding ways[REACH_WAY_COUNT];
    ReachFinding verdict; /* For friends on the internet, with what to do if they may not get in. */
    const char *headline; /* Static. The verdict in one sentence, with no address. */
} Reachability;

Reachability reachability_of(const ReachFacts *facts);

/* REACH_WAY_COUNT for a player on this machine, or one whose way cannot be told. */
ReachWay reach_way_of(Origin origin, const PortMappings *mappings);

typedef struct ReachWords {
    const char *name;  /* For programs. */
    const char *title; /* For people. */
} ReachWords;

ReachWords reach_way_words(ReachWay way);
ReachWords reach_state_words(ReachState state);
