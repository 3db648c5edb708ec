/* Runs that have ended: their place in the high scores, and their line in the log. */
#pragma once

#include "server/clients/clients.h"

/* For the client of each EVENT_DEATH and EVENT_VICTORY. Where there are camps a party dies or wins together,
 * and that is one run. If it goes on down after a win, its death brings that run up to date. */
void runs_finish(Server *server, const RemoteClient *client, uint64_t seed);

/* Shows the high scores to everybody whose run the store has taken, given the client that it answered. */
void runs_show_scores(Server *server, const RemoteClient *client, const ScoreTable *scores);

ScoreRow runs_score_row(const Player *player);
