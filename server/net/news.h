/* Tells clients, the log and the store what has happened, and carries words between people. */
#pragma once

#include "server/game/core/party.h"
#include "server/net/hub.h"

/* Logs them, tells those who should know, and stores the runs that ended. */
void news_of_events(Hub *hub, GameEvents events);

/* To one party, or to everybody if that is NULL. With no speaker, it is the server that speaks. */
void news_chat(Hub *hub, const char *speaker, const Party *party, const char *text);

/* A line from the server to one client. */
void news_tell(Hub *hub, const Connection *connection, const char *text);

/* Returns whether they are, having told them why and until when. */
bool news_tell_if_muted(Hub *hub, const Connection *connection);

/* Answers an admin's command, in as many parts as it takes. */
void news_reply(Hub *hub, const Connection *admin, bool failed, const char *text);

ScoreRow news_score_row(const Player *player);
