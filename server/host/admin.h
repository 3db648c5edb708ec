/* The one table of admins' commands, for the console, gloam-admin and chat alike. */
#pragma once

#include "server/host/host.h"

/* A HubHooks command, whose owner is the server. */
void admin_take_command(void *owner, Connection *admin, const AdminCommand *command);

/* For the console and signals. The answer goes to the log. */
void admin_run_locally(Server *server, const char *source, const char *line);
