/* What tests may reach inside a server: the fields of Server, clients_apply, and these. */
#pragma once

#include "server/clients/clients.h"
#include "server/server.h"

static inline Game *server_game(const Server *server) {
    return server->game;
}

/* NULL while that key's owner is not in the world. */
static inline Player *server_player(const Server *server, const PublicKey *key) {
    const RemoteClient *client = id_map_get(&server->client_by_key, public_key_id(key));
    return client ? client->player : NULL;
}

/* What happened in the latest server_step, given once. It lasts until the next step. */
static inline GameEvents server_take_events(Server *server) {
    GameEvents events = server->events;
    server->events.count = 0;
    return events;
}
