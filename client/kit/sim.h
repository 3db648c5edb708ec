/* Simulated clients and the clock that they run on. Scripts, load runs, the control mode and the project's
 * scenarios all stand on this.
 *
 * A local Sim also holds the real server. Only its clock and network are simulated, so an hour of play takes
 * seconds, and the same seed gives the same game. Any other Sim reaches its server over UDP, in real time. */
#pragma once

#include "client/bot/bot.h"
#include "client/core/view.h"
#include "client/kit/server_target.h"
#include "client/kit/sim_network.h"
#include "common/base/list.h"
#include "common/world/path_search.h"
#include "server/server.h"

#define SIM_FRAME (SECOND / TICKS_PER_SECOND)

typedef struct Sim Sim;
typedef struct SimClient SimClient;

/* Takes the place of the usual update: it must call client_update or bot_update, and may take the messages.
 */
typedef void SimDriver(SimClient *client, Micros now);

typedef struct SimClientDesc {
    const char *name, *party;
    const char *password; /* NULL for the Sim's. */
    Role role;
    bool joins_anyway, awaits_consent; /* See Hello and ClientDesc. */
    uint8_t colour_wish;               /* See Hello. */
    ThingKind calling;                 /* That a brain asks for, if it is given one. */
    Impairment link;
    uint32_t ip;        /* In a local Sim. 0 for an address of its own on the LAN. */
    const KeyPair *key; /* NULL for a new one. */
    Fingerprint server; /* A pin. Empty for the Sim's. */
    Micros frame;       /* The time between updates. 0 for 60 a second, or with a driver for one a packet. */
    SimDriver *driver;

    /* Optional. The second hears every message that the driver leaves, and every one that a bot takes. */
    void (*after_update)(SimClient *client, Micros now);
    void (*on_message)(SimClient *client, const ServerMessage *message);
    void *owner; /* For the three functions. */
} SimClientDesc;

struct SimClient {
    Micros next_update;
    bool is_stalled; /* It is not updated at all, like a frozen program. */

    Sim *sim;
    SimClientDesc desc;
    KeyPair key;
    Transport *transport;
    Password *password;
    Client *client;
    Bot *bot;          /* See sim_give_brain. */
    Controls controls; /* Held until changed, `turn` too. */

    uint32_t events[EVENT_KIND_COUNT]; /* How many of each it has been told of. */
    size_t message_count;              /* Ever received. */
    size_t receipts_due;               /* For what sim_say, sim_stage and sim_party have sent. */
    ServerMessage *newest[MESSAGE_KIND_COUNT];
    View *view;
    bool is_view_fresh; /* The Sim has not updated the client since it was made. */
};

struct Sim {
    Micros now, advanced_at;
    uint64_t seed;
    ServerTarget target;
    List clients;
    uint32_t clients_made, keys_made;
    BotScratch *scratch;
    PathSearch *path_search;
    Micros shortest_step; /* Serves clients in batches, as waking for each of thousands costs more than they
                             do. */

    /* Optional. A stop signal ends every wait, and input on `wakes_for` ends one sim_advance. */
    Descriptor signals, wakes_for;
    bool has_signal, has_input;
    bool is_stopped; /* No wait goes on. A signal sets it, and so may a hook. */
    uint32_t advances;

    /* The rest is for a local Sim. */
    SimNetwork *network;
    ServerOptions options; /* Change them before the server starts. */
    KeyPair owner;         /* An admin's key. */
    Log *log;              /* NULL unless set. */
    ServerMemory
        *memory; /* Optional, and owned. With it the server is repeatable, and keeps all over a restart. */
    KeyPair server_key; /* Used with `memory`. */
    bool minds_disk;    /* Keeps to real time while anybody may be waiting for the server's data folder. */
    Transport *transport;
    Server *server;
    Micros next_step;
    Micros (*step_server)(Sim *sim); /* For tests: takes the place of server_step. */
    void (*after_tick)(Sim *sim);    /* For that function to call. */
};

/* With default settings, a temporary server and the maze of this seed. The server is not started yet. */
Sim *sim_create_local(uint64_t seed);

/* The seed decides only what bad links do. */
Sim *sim_create_remote(const ServerTarget *target, uint64_t seed);

/* Whoever is still there leaves. */
void sim_destroy(Sim *sim);

/* The same, but fails if a local server could not store something. */
bool sim_close(Sim *sim, Problem *problem);

static inline bool sim_is_local(const Sim *sim) {
    return sim->network != NULL;
}

bool sim_server_start(Sim *sim, Problem *problem);
bool sim_server_stop(Sim *sim, Problem *problem);

/* A key that nobody has used. In a local Sim it follows from the seed. */
KeyPair sim_new_key(Sim *sim);

/* Starts to connect. NULL if no socket could be opened, which cannot happen in a local Sim. */
SimClient *sim_open(Sim *sim, const SimClientDesc *desc, Problem *problem);

/* Says goodbye, and frees the client. */
void sim_leave(SimClient *client);

/* A bot plays this client until sim_take_brain. */
SimClient *sim_give_brain(SimClient *client, BotBehaviour behaviour, uint64_t seed);
void sim_take_brain(SimClient *client);

/* Moves or waits to the next moment at which anything is due, but not past `until`, and does it. */
void sim_advance(Sim *sim, Micros until);

/* Updates one client now, whether or not it is due. */
void sim_update(SimClient *client);

/* Each runs until the condition holds, or the time is up. Check the condition afterwards. */
#define SIM_RUN_BY(sim, condition, deadline)                                                                 \
    for (Micros sim_end = (deadline); !(condition) && (sim)->now < sim_end && !(sim)->is_stopped;)           \
    sim_advance(sim, sim_end)
#define SIM_RUN_UNTIL(sim, condition, milliseconds)                                                          \
    SIM_RUN_BY(sim, condition, (sim)->now + (milliseconds)*MILLISECOND)

void sim_run_ms(Sim *sim, int64_t milliseconds);

/* Setting a link lasts. Restoring one undoes a cut. */
void sim_set_link(SimClient *client, Impairment link);
void sim_cut_link(SimClient *client);
void sim_restore_link(SimClient *client);

/* What the client would show now, or all zero before its first snapshot. Lasts until the next call. */
const View *sim_view(SimClient *client);

/* The same, but sooner, for a client that nothing but the Sim and its actions ever updates. */
static inline const View *sim_cached_view(SimClient *client) {
    return client->is_view_fresh ? client->view : sim_view(client);
}

/* A thing in that view, or NULL. */
const ViewEntity *sim_seen(SimClient *client, EntityId id);

/* The newest message of a kind, or NULL. */
static inline const ServerMessage *sim_message(const SimClient *client, ServerMessageKind kind) {
    return client->newest[kind];
}

static inline const ClientState *sim_state(const SimClient *client) {
    return client_state(client->client);
}

static inline bool sim_is_joined(const SimClient *client) {
    return sim_state(client)->phase == CLIENT_JOINED;
}
