/* Who has lately left, so that an admin can still name them. */
#pragma once

#include "server/clients/clients.h"
#include "server/clients/player_name.h"

/* One key under one name. `departures` of the server has them, oldest first. */
typedef struct Departure {
    Visitor visitor;
    NameLooks looks;
    bool has_origin; /* Addresses are not stored, so one from before a restart has none. */
    Origin origin;
} Departure;

/* Starts the list with the players that the store saw last. */
void departures_load(Server *server);

void departures_add(Server *server, const RemoteClient *client);

typedef struct Departed {
    size_t keys;             /* How many have left under the name. */
    const Departure *latest; /* It lasts until somebody else leaves. */
    char choices[320];       /* The latest few keys, and when each left. */
} Departed;

/* Takes names that look alike for one. */
Departed departures_named(const Server *server, const char *name);
