/* Who gets in, who gets a seat, and what is kept when they go. */
#pragma once

#include "server/net/hub.h"

/* How long a seat is kept for a player whose link failed. */
#define RESERVATION (90 * SECOND)

/* FAREWELL_NONE lets a connection go on to say hello. */
Farewell admission_screen(const Hub *hub, const Connection *connection, PasswordProof proof);

/* May close the connection. */
void admission_greet(Hub *hub, Connection *connection, const Hello *hello);

/* Brings a player into the world with what the store found. May close the connection. */
void admission_enter(Hub *hub, Connection *connection, const StoreAnswer *found);

/* Stores the hero of a connection that is ending, and gives up or reserves its seat. */
void admission_release(Hub *hub, Connection *connection, Farewell farewell);

/* For a connection that has a player. */
PlayerRecord admission_record(const Connection *connection);

Standing admission_standing(const Hub *hub, const Connection *connection);
