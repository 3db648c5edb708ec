/* Frees the seats of players who have walked away, if the host asks for that. It counts ticks, so a world
 * that stands still makes nobody idle. */
#pragma once

#include "server/clients/clients.h"

static inline void idling_note_activity(const Server *server, RemoteClient *client) {
    client->active_at = worlds_tick(server->worlds);
}

/* Warns a player who has long done nothing, and returns whether it is time to close them. */
bool idling_is_over_limit(Server *server, RemoteClient *client);
