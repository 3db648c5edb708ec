/* Who gets in, who gets a seat, and what is kept when they go. */
#pragma once

#include "server/clients/clients.h"

/* How long a seat is kept for a player whose link failed. */
#define RESERVATION (90 * SECOND)

/* Closes a connection that may not be here. */
void admission_screen(Clients *clients, RemoteClient *connection);

/* Closes every connection that is banned, and returns how many. */
size_t admission_remove_banned(Clients *clients);

/* Tells it why, and closes it. */
void admission_expel(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason,
                     const SanctionTerms *sanction);

/* Makes its key a known one, which rulings against new keys leave alone. */
void admission_vouch(Clients *clients, RemoteClient *connection);

/* Whoever has a seat under this name or one that looks like it, or NULL. */
RemoteClient *admission_find(const Clients *clients, const char *name);

/* May close the connection. */
void admission_greet(Clients *clients, RemoteClient *connection, const Hello *hello);

/* Takes what the store found, and lets in whoever waited for that. May close the connection. */
void admission_enter(Clients *clients, RemoteClient *connection, const StoreAnswer *found);

/* Stores the hero of a connection that is ending, and gives up or reserves its seat. */
void admission_release(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason);

/* For a connection that has a player. */
PlayerRecord admission_record(const RemoteClient *connection);

Permissions admission_permissions(const Clients *clients, const RemoteClient *connection);
