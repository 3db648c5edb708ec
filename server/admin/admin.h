/* The one table of admins' commands, for the console, gloam-admin and chat alike. */
#pragma once

#include "server/core/state.h"

/* When a key stops being an admin's: FOR_EVER if never, and 0 if it is not one now. */
int64_t admin_until(const Server *server, const Fingerprint *key);

/* A ClientsHooks command, whose owner is the server. */
void admin_take_command(void *owner, RemoteClient *admin, const AdminCommand *command);

/* For the console and signals. The answer goes to the log. */
void admin_run_locally(Server *server, const char *source, const char *line);
