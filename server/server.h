/* A whole server behind three calls: create, step and stop. It belongs to one thread, and reads no clock
 * for the game, so the caller may pause it, speed it up or simulate it. */
#pragma once

#include "common/crypto/keys.h"
#include "common/net/reachability.h"
#include "common/net/transport.h"
#include "common/os/log.h"
#include "server/core/options.h"
#include "server/store/recording/recording_file.h" /* For showing a recording of any release. */
#include "server/store/save_runs.h"
#include "server/store/save_summary.h" /* For looking at a data folder without a server. */

/* Storage that outlasts a server, for one server after another. It uses no disk or thread. So a server with
 * this, a transport, a key, a date and a seed does the same each time, and never waits. */
typedef struct Store ServerMemory;

ServerMemory *server_memory_create(void);
void server_memory_destroy(ServerMemory *memory);

typedef struct ServerDesc {
    const ServerOptions *options; /* Copied. A password may be given as text, in its `password`. */
    Log *log;                     /* Borrowed, or NULL. */
    const PublicKey *owner;       /* If given, an admin who needs no password: whoever embeds the server. */
    bool keeps_saved_settings;    /* Continue a saved game as it was, whatever `options` say of the world. */
    Transport *transport;         /* Borrowed. NULL listens on UDP as `options` say. */
    const Invocation *invocation; /* Borrowed. A dedicated server's, which lets admins reload and stop it. */
    const KeyPair *key;           /* If given, stands for a temporary server's random key. */
    ServerMemory *memory;         /* Borrowed. If given, it is used in place of any data folder. */
    int64_t date_at_zero; /* Unless 0, the date follows server_step's clock from these seconds since 1970. */
    Log *terminal; /* Borrowed, or NULL. Only a person reads it, so it is shown the invitation's secret. */
    Day day;       /* Unless 0, a new game is the daily maze of that day. */
    bool is_announced_later; /* The caller has more to start, and then calls server_announce. */
} ServerDesc;

typedef struct Server Server;

Server *server_create(const ServerDesc *desc, Problem *problem);

/* Logs that it is listening, and how to join. */
void server_announce(Server *server);

/* Receives, runs the ticks that are due, and sends. Returns when it should next be called. While nobody
 * plays that may be seconds away, or NEVER, so call it too when one of server_descriptors can be read. */
Micros server_step(Server *server, Micros now);

/* Tells the players, saves and frees it. If something could not be stored, it returns false and says why, and
 * where the rescue copy is. */
bool server_stop(Server *server, Problem *problem);

/* The same, for those who read the log. */
bool server_destroy(Server *server);

void server_descriptors(const Server *server, Descriptor descriptors[TRANSPORT_DESCRIPTORS]);
Address server_address(const Server *server);
Fingerprint server_fingerprint(const Server *server);

/* Whether the relay that the options name is working, and why in plain words. */
RelayView server_relay(const Server *server);

/* By which ways friends can get in. */
Reachability server_reachability(const Server *server);

/* Changes the option `map-port`. */
void server_map_port(Server *server, bool is_wanted);

/* What friends paste to join, with its secret. */
Destination server_invitation(const Server *server);
