/* The server that a run connects to, and the link that it goes over. */
#pragma once

#include "client/core/client.h"
#include "common/net/destination.h"
#include "common/net/impairment.h"

typedef struct ServerTarget {
    Destination destination; /* Its fingerprint is filled in once a guest has joined. */
    Address address;
    Password *password; /* Borrowed, or NULL. */
    Impairment impairment;
} ServerTarget;

/* A client with a socket of its own. All zero is none. */
typedef struct BotConnection {
    Transport *transport;
    Client *client;
} BotConnection;

/* `seed` decides what the impaired link does. */
bool bot_connection_open(BotConnection *connection, const ServerTarget *server_target, KeyPair key,
                         Hello hello, uint64_t seed, Micros now, Problem *problem);

/* Says goodbye and frees it. */
void bot_connection_close(BotConnection *connection, Micros now);

/* When its client is next worth updating, as one of `connections` in this process. */
Micros bot_connection_deadline(const BotConnection *connection, const ServerTarget *server_target,
                               size_t connections, Micros now);

/* The cause and the cure, with the server's address. Returns false. */
bool server_target_explain(const ServerTarget *server_target, const ClientState *state, Problem *problem);
