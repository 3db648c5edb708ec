/* A player's own mutes. They follow keys, so a new name does not shake one off, and are stored with the
 * player. Whoever is muted is not told. */
#pragma once

#include "server/clients/clients.h"

bool ignoring_includes(const RemoteClient *listener, uint64_t owner);

/* These tell the client what was done. `name` is for that, and for the list. */
bool ignoring_begin(Server *server, RemoteClient *client, uint64_t owner, const char *name, Problem *refusal);
bool ignoring_end(Server *server, RemoteClient *client, uint64_t owner, const char *name, Problem *refusal);

/* The chat commands. They take the name of somebody who is here, has left, or is on the client's list. */
bool ignoring_begin_named(Server *server, RemoteClient *client, const char *name, Problem *refusal);
bool ignoring_end_named(Server *server, RemoteClient *client, const char *name, Problem *refusal);
void ignoring_tell_list(Server *server, const RemoteClient *client);
