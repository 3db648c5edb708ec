/* The one table of admins' commands, for the console, gloam-admin and chat alike. */
#pragma once

#include "server/clients/clients.h"

void admin_run(Server *server, RemoteClient *admin, const AdminCommand *command);

/* For the console and signals. The answer goes to the log. */
void admin_run_locally(Server *server, const char *source, const char *line);

/* Takes STORE_SAVED, STORE_BACKED_UP and STORE_SCORES. */
void admin_take_answer(Server *server, const StoreAnswer *answer);

/* Adopts a reload that has finished, and fails the commands that wait for a stalled disk. */
void admin_step(Server *server);

/* Answers `stop`, and all else that still waits. `failure` is NULL if everything is stored. */
void admin_finish(Server *server, const char *failure);
