#include "tests/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>

static Micros step_and_tell(Sim *sim) {
    Tick before = worlds_tick(sim->server->worlds);
    Micros next = server_step(sim->server, sim->now);
    if (sim->after_tick && server_is_attended(sim->server)) {
        /* A small server would otherwise run two ticks at once. */
        next = MIN(next, sim->now + SIM_FRAME / 2);
    }
    if (sim->after_tick && worlds_tick(sim->server->worlds) != before) {
        sim->after_tick(sim);
    }
    return next;
}

Sim *sim_prepare(uint64_t seed) {
    Sim *sim = sim_create_local(seed);
    sim->options.mode = MODE_CLASSIC;
    sim->step_server = step_and_tell;
    return sim;
}

Sim *sim_create(uint64_t seed) {
    Sim *sim = sim_prepare(seed);
    sim_start_server(sim);
    return sim;
}

void sim_start_server(Sim *sim) {
    Problem problem;
    if (!sim_server_start(sim, &problem)) {
        fprintf(stderr, "the simulated server cannot start: %s\n", problem.text);
        exit(EXIT_FAILURE);
    }
}

void sim_stop_server(Sim *sim) {
    sim_server_stop(sim, &(Problem){""});
}

SimClient *sim_connect(Sim *sim, const SimClientDesc *desc) {
    return sim_open(sim, desc, &(Problem){""});
}

SimClient *sim_join(Sim *sim, const SimClientDesc *desc) {
    SimClient *client = sim_connect(sim, desc);
    SIM_RUN_UNTIL(sim, sim_state(client)->phase != CLIENT_CONNECTING, 30000);
    return client;
}

Player *sim_player(const SimClient *client) {
    Server *server = client->sim->server;
    return server ? server_player(server, &client->key.public_key) : NULL;
}
