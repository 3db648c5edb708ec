/* Whom an admin's command is about: a player's name, a key's fingerprint, or an address. */
#pragma once

#include "server/clients/clients.h"

typedef enum WhoKind { WHO_NAME, WHO_KEY, WHO_ADDRESS } WhoKind;

typedef struct Who {
    WhoKind kind;
    char text[COMMAND_SIZE]; /* A name without its quotes, or a key or address in its usual spelling. */
    Address address;         /* The port is 0 if none was given. */
    RemoteClient *player;    /* Who is here under that name, or NULL. */
} Who;

/* Takes all of the text. A player who is named like a key or an address is reached by quoting the name. */
Who who_parse(const Server *server, const char *text);

/* Takes a key, an address or a connected player's name from the start of the text, and returns what follows.
 * NULL if there is none, or if it could be either of two players. */
const char *who_read(const Server *server, const char *text, Who *who, Problem *problem);

bool who_includes(const Who *who, const RemoteClient *client);

/* Returns false. */
bool who_is_absent(const char *text, Problem *problem);
