/* What tests may reach inside a server: the fields of Server, clients_apply, and these. */
#pragma once

#include "server/clients/clients.h"
#include "server/server.h"

/* The world that all share or, once a party has its own, the first party's. For others, see Player.game. */
static inline Game *server_game(const Server *server) {
    const List *games = &server->worlds->games;
    return games->count > 0 ? games->items[0] : server->worlds->common;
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
