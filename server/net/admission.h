/* Who gets in, who gets a seat, and what is kept when they go. */
#pragma once

#include "server/net/hub.h"

/* How long a seat is kept for a player whose link failed. */
#define RESERVATION (90 * SECOND)

/* Closes a connection that may not be here. */
void admission_screen(Hub *hub, Connection *connection);

/* Closes every connection that is banned, and returns how many. */
size_t admission_remove_banned(Hub *hub);

/* Tells it why, and closes it. */
void admission_expel(Hub *hub, Connection *connection, Farewell farewell, const Sanction *sanction);

/* Makes its key a known one, which rulings against new keys leave alone. */
void admission_vouch(Hub *hub, Connection *connection);

/* Whoever has a seat under this name or one that looks like it, or NULL. */
Connection *admission_find(const Hub *hub, const char *name);

/* May close the connection. */
void admission_greet(Hub *hub, Connection *connection, const Hello *hello);

/* Takes what the store found, and lets in whoever waited for that. May close the connection. */
void admission_enter(Hub *hub, Connection *connection, const StoreAnswer *found);

/* Stores the hero of a connection that is ending, and gives up or reserves its seat. */
void admission_release(Hub *hub, Connection *connection, Farewell farewell);

/* For a connection that has a player. */
PlayerRecord admission_record(const Connection *connection);

Standing admission_standing(const Hub *hub, const Connection *connection);
