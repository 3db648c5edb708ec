/* A real server and real clients in one process, on a simulated clock and a seeded network. An hour of play
 * takes seconds, and the same seed gives the same game. */
#pragma once

#include "client/bot/bot.h"
#include "client/core/view.h"
#include "client/kit/sim_network.h"
#include "server/server.h"
#include "tests/support/server_inside.h"

#define SIM_MESSAGES_KEPT 64

typedef struct Sim Sim;
typedef struct SimClient SimClient;

/* Takes the place of the harness's own update: it must call client_update, and may take the notices. */
typedef void SimDriver(SimClient *client, Micros now);

typedef struct SimClientDesc {
    const char *name, *party, *password;
    Role role;
    Impairment link;
    uint32_t ip;        /* 0 for an address of its own on the LAN. */
    const KeyPair *key; /* NULL for a new one. */
    Fingerprint server; /* A pin. */
    Micros frame;       /* The time between updates. 0 for 60 a second, or with a driver for one a packet. */
    SimDriver *driver;
    void *owner; /* For the driver. */
} SimClientDesc;

struct SimClient {
    Sim *sim;
    SimClientDesc desc;
    KeyPair key;
    Transport *transport;
    Password *password;
    Client *client;
    Bot *bot; /* See sim_give_brain. */
    Micros next_update;

    Controls controls; /* Held until changed, `turn` too. */
    bool is_stalled;   /* It is not updated at all, like a frozen program. */

    uint32_t events[EVENT_KIND_COUNT]; /* How many of each it has been told of. */
    size_t message_count;              /* Ever received. The latest are kept, in a ring. */
    ServerMessage messages[SIM_MESSAGES_KEPT];
    View view;
};

struct Sim {
    Micros now;
    ServerOptions options; /* Change them before sim_start_server. */
    KeyPair owner;         /* An admin's key. */
    Log *log;              /* NULL unless set. */
    SimNetwork *network;
    Transport *transport;
    Server *server;
    Micros next_step;
    List clients;
    uint32_t addresses;
    BotScratch *scratch;
    void (*after_tick)(Sim *sim); /* Optional. */
};

/* With default settings, a temporary server and the maze of this seed. The server is not started yet. */
Sim *sim_prepare(uint64_t seed);

/* The same, started. */
Sim *sim_create(uint64_t seed);
void sim_destroy(Sim *sim);

/* Failing to start ends the program. */
void sim_start_server(Sim *sim);
void sim_stop_server(Sim *sim);

/* Starts to connect. */
SimClient *sim_connect(Sim *sim, const SimClientDesc *desc);

/* Connects, and runs until it has joined or been refused. */
SimClient *sim_join(Sim *sim, const SimClientDesc *desc);

/* From now on a bot plays this client, and takes its notices. */
SimClient *sim_give_brain(SimClient *client, BotBehaviour behaviour, uint64_t seed);

/* Says goodbye, and frees the client. */
void sim_leave(SimClient *client);

/* Moves the clock to the next moment at which anything is due, but not past `until`, and does it. */
void sim_advance(Sim *sim, Micros until);

void sim_run_ms(Sim *sim, int64_t milliseconds);

/* Runs until the condition holds, or for at most this long. Check the condition afterwards. */
#define SIM_RUN_UNTIL(sim, condition, milliseconds)                                                          \
    for (Micros sim_end = (sim)->now + (milliseconds)*MILLISECOND; !(condition) && (sim)->now < sim_end;)    \
    sim_advance(sim, sim_end)

void sim_cut_link(SimClient *client);
void sim_restore_link(SimClient *client);

/* What the client would show now. Lasts until the next call. */
const View *sim_view(SimClient *client);

/* A thing in that view, or NULL. */
const ViewEntity *sim_seen(SimClient *client, EntityId id);

/* The newest kept notice of a kind, or NULL. */
const ServerMessage *sim_message(const SimClient *client, ServerMessageKind kind);

static inline const ClientState *sim_state(const SimClient *client) {
    return client_state(client->client);
}

/* The server's own state, which a test may read, or change to set a scene. */
static inline Game *sim_game(const Sim *sim) {
    return sim->server->game;
}

/* NULL while the client is not in the world. */
Player *sim_player(const SimClient *client);
