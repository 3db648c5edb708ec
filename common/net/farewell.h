/* Why a connection was refused or ended. The numbers are part of the protocol. */
#pragma once

#include <stdbool.h>

typedef enum Farewell {
    FAREWELL_NONE,
    FAREWELL_LEFT,
    FAREWELL_SILENCE,
    FAREWELL_NO_ANSWER,
    FAREWELL_OTHER_VERSION,
    FAREWELL_SERVER_KEY_CHANGED,
    FAREWELL_FULL,
    FAREWELL_PRIVATE,
    FAREWELL_PASSWORD_NEEDED,
    FAREWELL_WRONG_PASSWORD,
    FAREWELL_TOO_MANY_ATTEMPTS,
    FAREWELL_TOO_MANY_FROM_ADDRESS,
    FAREWELL_BANNED,
    FAREWELL_KICKED,
    FAREWELL_REPLACED,
    FAREWELL_NOT_ADMIN,
    FAREWELL_SERVER_STOPPING,
    FAREWELL_BAD_MESSAGE,
    FAREWELL_TOO_SLOW,
    FAREWELL_FLOODING,
    FAREWELL_STORAGE_TROUBLE,
    FAREWELL_COUNT,
} Farewell;

/* One word, for logs, metrics and scripts. */
const char *farewell_name(Farewell farewell);

/* The cause and the cure, as a player is told them. */
const char *farewell_explanation(Farewell farewell);
