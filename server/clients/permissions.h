/* What the settings and the sanctions in force allow a client. */
#pragma once

#include "server/clients/clients.h"

typedef struct Permissions {
    bool admin, banned, muted;
    SanctionTerms terms; /* Of the ban, or else of the mute. */
} Permissions;

Permissions permissions_of(const Server *server, const RemoteClient *client);

/* For a spectator. An admin may watch anybody. */
bool permissions_may_watch(const Server *server, const RemoteClient *client, const Player *player);

/* Whether the settings or the data folder make this key an admin's, so that no command can change that. */
bool permissions_is_fixed_admin(const Server *server, const char *fingerprint);

/* When a key stops being an admin's: FOR_EVER if never, and 0 if it is not one now. */
int64_t permissions_admin_until(const Server *server, const char *fingerprint);
