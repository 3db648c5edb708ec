/* How friends reach the server: the mapping on the router, its place in the invitation, and which ways are
 * known to work. */
#pragma once

#include "server/core/state.h"

/* Starts or stops the mapping as the options say. If it is running, the router is asked again at once. */
void reach_follow_options(Server *server);

/* Logs what has changed. Returns when, by `server->now`, to call it again, or NEVER. If the invitation has
 * other addresses now, it sets `*has_moved`. */
Micros reach_step(Server *server, bool *has_moved);

/* Waits a few seconds at most for the router to remove the mapping. */
void reach_close(Server *server);

void reach_note_arrival(Server *server, Origin origin);
Reachability reach_describe(const Server *server);

/* Adds the addresses that the router has opened. */
void reach_add_ways(const Server *server, Destination *invitation);
