/* The real server, and any companions, on a thread of this process. */
#pragma once

#include "client/desktop/play/game_clock.h"
#include "server/server.h"

typedef struct EmbeddedDesc {
    ServerOptions options;
    KeyPair owner;
    bool keeps_saved_settings;
    Day day;
    int companions;
    GameClock *clock; /* Borrowed. */
} EmbeddedDesc;

typedef struct EmbeddedStart {
    bool failed;
    Problem problem;
    Address address; /* On loopback. */
    Fingerprint fingerprint;
} EmbeddedStart;

typedef struct Embedded Embedded;

Embedded *embedded_start(const EmbeddedDesc *desc);

/* Waits for the save. If that fails, it returns false and says where the rescue copy is. */
bool embedded_stop(Embedded *embedded, Problem *problem);

/* NULL while it is still starting. */
const EmbeddedStart *embedded_started(const Embedded *embedded);

/* As it was a moment ago, with its secret. It has no ways until the server has started. */
Destination embedded_invitation(Embedded *embedded);

/* As it was a moment ago. */
Reachability embedded_reachability(Embedded *embedded);

/* Asks the router for the port, or gives it back. */
void embedded_map_port(Embedded *embedded, bool is_wanted);

/* Lets the companions join the owner's party. Only the first call counts. */
void embedded_welcome_owner(Embedded *embedded, const Welcome *welcome);
