/* A party as its members see it, and what they ask of it. */
#pragma once

#include "server/clients/clients.h"

/* For a client that has a player. */
void roster_send(Server *server, const RemoteClient *client, uint16_t first_row);

/* Carries out anything but PARTY_LIST, for a client that has a player. It may close another client. */
bool roster_act(Server *server, RemoteClient *client, const PartyRequest *request, Problem *refusal);
