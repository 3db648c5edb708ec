/* Many bots on one thread, each with its own socket and key. */
#pragma once

#include "client/bot/bot.h"
#include "client/kit/report.h"
#include "client/kit/server_target.h"

typedef struct SwarmDesc {
    ServerTarget server_target;
    size_t count;
    BotBehaviour behaviour;
    uint64_t seed;
    const char *name;  /* Each bot's number is added to it. Borrowed. */
    const char *party; /* Empty for open parties. Borrowed. */
    Micros duration;   /* From when every bot has joined or been refused. NEVER to play on. */
} SwarmDesc;

typedef struct Swarm Swarm;

Swarm *swarm_create(const SwarmDesc *desc, Micros now);

/* Every bot leaves. */
void swarm_destroy(Swarm *swarm);

/* Updates the bots that are due, by the real clock. Returns when to call again, or NEVER once it is over. */
Micros swarm_step(Swarm *swarm);

/* Lets every bot read what has arrived, due or not, so that a last report is up to date. */
void swarm_catch_up(Swarm *swarm);

Report swarm_report(const Swarm *swarm, Micros now);

/* Whether every bot joined and is still connected. If not, says why for the commonest cause. */
bool swarm_is_whole(const Swarm *swarm, Problem *problem);

/* The first bot that is connected, or NULL. */
const Client *swarm_first_client(const Swarm *swarm);
