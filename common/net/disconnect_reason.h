/* Why a connection was refused or ended. The numbers are part of the protocol. */
#pragma once

typedef enum DisconnectReason {
#define REASON(constant, name, explanation) constant,
#include "common/net/disconnect_reasons.def"
#undef REASON
    DISCONNECT_COUNT,
} DisconnectReason;

/* One word, for logs, metrics and scripts. */
const char *disconnect_reason_name(DisconnectReason reason);

/* The cause and the cure, as a player is told them. */
const char *disconnect_reason_explanation(DisconnectReason reason);
