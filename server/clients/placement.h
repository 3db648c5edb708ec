/* Which party a client that has been admitted goes to, or why it goes to none. */
#pragma once

#include "server/clients/clients.h"

typedef struct Placement {
    DisconnectReason refusal;
    uint32_t world; /* These two are for the command that joins. */
    char party[NAME_SIZE];
    char left_party[NAME_SIZE]; /* That keeps a run of theirs, or empty. */
} Placement;

/* Either may knock at a party that is locked. */
Placement placement_of_player(Server *server, const RemoteClient *client, const Arrival *arrival);
DisconnectReason placement_of_spectator(Server *server, RemoteClient *client);

/* Tells a player who has just been welcomed whatever they might not expect about where they are. */
void placement_explain(Server *server, const RemoteClient *client, const Placement *placement);
