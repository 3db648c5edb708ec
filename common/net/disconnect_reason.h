/* Why a connection was refused or ended. The numbers are part of the protocol. */
#pragma once

#include <stdbool.h>

typedef enum DisconnectReason {
    DISCONNECT_NONE,
    DISCONNECT_LEFT,
    DISCONNECT_SILENCE,
    DISCONNECT_NO_ANSWER,
    DISCONNECT_OTHER_VERSION,
    DISCONNECT_SERVER_KEY_CHANGED,
    DISCONNECT_FULL,
    DISCONNECT_PRIVATE,
    DISCONNECT_PASSWORD_NEEDED,
    DISCONNECT_WRONG_PASSWORD,
    DISCONNECT_TOO_MANY_ATTEMPTS,
    DISCONNECT_TOO_MANY_FROM_ADDRESS,
    DISCONNECT_BANNED,
    DISCONNECT_KICKED,
    DISCONNECT_REPLACED,
    DISCONNECT_NOT_ADMIN,
    DISCONNECT_SERVER_STOPPING,
    DISCONNECT_BAD_MESSAGE,
    DISCONNECT_TOO_SLOW,
    DISCONNECT_FLOODING,
    DISCONNECT_STORAGE_TROUBLE,
    DISCONNECT_COUNT,
} DisconnectReason;

/* One word, for logs, metrics and scripts. */
const char *disconnect_reason_name(DisconnectReason disconnect_reason);

/* The cause and the cure, as a player is told them. */
const char *disconnect_reason_explanation(DisconnectReason disconnect_reason);
