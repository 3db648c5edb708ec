/* The server's use of a relay: the link, its place in the invitation, and what the log says of it. */
#pragma once

#include "server/core/state.h"

/* Starts to call the relay, if the options name one and the network is the real one. It needs the key. */
void relaying_open(Server *server);

/* Returns when, by `server->now`, it next has work that no datagram will announce, or NEVER. */
Micros relaying_step(Server *server);

/* Adds the relay's way, unless `advertise` already names a relay. */
void relaying_add_way(const Server *server, Destination *invitation);
