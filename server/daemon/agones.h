/* Reports to the Agones sidecar from a thread of its own, and keeps trying while that is late, slow or
 * failing. */
#pragma once

#include "server/core/state.h"

/* How long a server that was allocated from outside waits for its first player. */
#define FIRST_PLAYER_TIMEOUT (120 * SECOND)

typedef struct Agones Agones;

/* The sidecar is on loopback, at $AGONES_SDK_HTTP_PORT or 9358. */
Agones *agones_start(Log *log, Problem *problem);
void agones_stop(Agones *agones);

/* Health is reported only while this is called. It closes the server to newcomers before it asks to be shut
 * down. Returns when it must next be; NEVER for NULL. */
Micros agones_step(Agones *agones, Server *server, Micros now);
