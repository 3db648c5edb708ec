/* The kit's local Sim, and what only a test can do with it: reach into the server. */
#pragma once

#include "client/kit/sim_actions.h"
#include "tests/support/server_inside.h"

/* In the classic mode. The server is not started yet. Once it is, `after_tick` is called if it is set. */
Sim *sim_prepare(uint64_t seed);

/* The same, started. */
Sim *sim_create(uint64_t seed);

/* Failing to start ends the program. */
void sim_start_server(Sim *sim);
void sim_stop_server(Sim *sim);

/* Starts to connect. */
SimClient *sim_connect(Sim *sim, const SimClientDesc *desc);

/* Connects, and runs until it has joined or been refused. */
SimClient *sim_join(Sim *sim, const SimClientDesc *desc);

/* The server's own state, which a test may read, or change to set a scene. */
static inline Game *sim_game(const Sim *sim) {
    return server_game(sim->server);
}

/* NULL while the client is not in the world. */
Player *sim_player(const SimClient *client);
