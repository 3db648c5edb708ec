/* Many bots on one thread, each with its own socket and key. */
#pragma once

#include "client/kit/report.h"
#include "client/kit/setup.h"

typedef struct SwarmDesc {
    const Setup *setup; /* Borrowed. */
    size_t count;
    BotBehaviour behaviour;
    ThingKind calling; /* See BotDesc. */
    const char *name;  /* Each bot's number is added to it. Borrowed. */
    Micros ramp;       /* From the first bot's start to the last's. 0 for as fast as is safe. */
    Micros duration;   /* From when every bot has joined or been refused. NEVER to play on. */
} SwarmDesc;

typedef struct Swarm Swarm;

Swarm *swarm_create(Sim *sim, const SwarmDesc *desc);

/* Every bot leaves. */
void swarm_destroy(Swarm *swarm);

/* Starts the bots that are due, and advances the Sim once. Returns false once the run is over. */
bool swarm_advance(Swarm *swarm);

/* Lets every bot read what has arrived, due or not, so that a last report is up to date. */
void swarm_catch_up(Swarm *swarm);

/* Its runs last as long as the swarm. */
Report swarm_report(const Swarm *swarm);

/* Whether every bot joined and is still connected. If not, says why for the commonest cause. */
bool swarm_is_whole(const Swarm *swarm, Problem *problem);

/* The first bot that is connected, or NULL. */
const Client *swarm_first_client(const Swarm *swarm);
