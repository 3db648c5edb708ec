/* What the settings and the sanctions in force allow a client. */
#pragma once

#include "server/clients/clients.h"

/* The last two are the staff, whom no ban, mute, password or list keeps out. */
typedef enum Rank { RANK_PLAYER, RANK_MODERATOR, RANK_ADMIN } Rank;

typedef struct Permissions {
    Rank rank;
    bool banned, muted;
    bool is_unlisted;    /* The allow-list is on, and has neither its key nor its address. */
    SanctionTerms terms; /* Of the ban, or else of the mute. */
} Permissions;

Permissions permissions_of(const Server *server, const RemoteClient *client);

/* For a spectator. Staff may watch anybody. */
bool permissions_may_watch(const Server *server, const RemoteClient *client, const Player *player);

Rank permissions_rank(const Server *server, const char *fingerprint);

/* What the settings or the data folder make this key, which no command can take away. */
Rank permissions_fixed_rank(const Server *server, const char *fingerprint);

/* When a key stops being an admin's: FOR_EVER if never, and 0 if it is not one now. */
int64_t permissions_admin_until(const Server *server, const char *fingerprint);
