/* Who gets in, under what name, and what is kept when they go. */
#pragma once

#include "server/clients/permissions.h"

/* How long a place is kept for a player whose link failed. */
#define RESERVATION_TIMEOUT (90 * SECOND)

/* Gives up the places that have been kept for that long. */
void admission_end_reservations(Server *server);

/* For time in which the world stood still. */
void admission_prolong_reservations(Server *server, Micros time);

/* Closes a client that may not be here. */
void admission_screen(Server *server, RemoteClient *client);

/* Closes every client that is banned, and returns how many. */
size_t admission_remove_banned(Server *server);

/* Tells it why, and closes it. */
void admission_expel(Server *server, RemoteClient *client, DisconnectReason reason,
                     const SanctionTerms *terms);

/* Hands what is kept of a player or spectator to the store. */
void admission_store(Server *server, RemoteClient *client);

/* Makes its key a known one, which sanctions against new keys leave alone. */
void admission_vouch(Server *server, RemoteClient *client);

/* Whoever is admitted under this name or one that looks like it, or NULL. */
RemoteClient *admission_find(const Server *server, const char *name);

/* May close the client. */
void admission_greet(Server *server, RemoteClient *client, const Hello *hello);

/* Takes what the store found, and lets in whoever waited for that. May close the client. */
void admission_enter(Server *server, RemoteClient *client, const StoreAnswer *found);

/* Stores the hero of a client that is ending, and gives up or reserves its place. */
void admission_release(Server *server, RemoteClient *client, DisconnectReason reason);

/* For a client that has a player. */
PlayerRecord admission_record(const RemoteClient *client);
