/* What anyone may learn by asking on the game port, without joining. None of it is authenticated. */
#pragma once

#include "common/base/text.h"
#include "common/crypto/keys.h"

#define RELEASE_SIZE 17

typedef struct ServerStatus {
    char name[NAME_SIZE];
    uint16_t players, capacity;
    bool is_private; /* It then answers only local addresses. */

    /* The listener fills in the rest. */
    bool needs_password;
    uint16_t protocol_version;
    char release[RELEASE_SIZE];
    Fingerprint fingerprint;
} ServerStatus;
