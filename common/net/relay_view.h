/* What a host knows of its relay, for people to read. */
#pragma once

#include "common/net/address.h"

typedef enum RelayState {
    RELAY_STATE_OFF,
    RELAY_STATE_CONNECTING,
    RELAY_STATE_READY,
    RELAY_STATE_FAILING, /* It goes on trying. */
} RelayState;

typedef struct RelayView {
    RelayState state;
    Problem reason;  /* The state in plain words, with the cure if it is failing. Empty if it is off. */
    Address seen_as; /* While it is ready: the host's address and port as the relay sees them. */
} RelayView;
