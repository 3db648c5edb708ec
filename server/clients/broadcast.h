/* Tells clients, the log and the store what has happened, and carries words between people. */
#pragma once

#include "server/clients/clients.h"
#include "server/game/core/party.h"

/* Logs them, tells those who should know, and stores the runs that ended. */
void broadcast_events(Server *server, GameEvents events);

/* To one party, or to everybody if that is NULL. With no speaker, it is the server that speaks. */
void broadcast_chat(Server *server, const char *speaker, const Party *party, const char *text);

/* A line from the server to one client, or to a party. */
void broadcast_tell(Server *server, const RemoteClient *client, const char *text);
void broadcast_tell_party(Server *server, const Party *party, const char *text);

/* Says why, and until when. */
Problem broadcast_mute_text(const SanctionTerms *terms);

/* Answers an admin's command, in as many parts as it takes. */
void broadcast_reply(Server *server, const RemoteClient *admin, bool failed, const char *text);
