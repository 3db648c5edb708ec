/* Reads an admin's arguments: whom a command is about, and for how long. */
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

#define NOBODY_MATCHES                                                                                       \
    "Nobody here matches \"%.200s\". `players` lists them, and the log has the keys of those who left."

/* Reads a time as people type it (90s, 7 days, "for 1 hour and 30 minutes", forever) at the start of the
 * text, up to the end of a word, and returns what follows; NULL if there is none. `seconds` is FOR_EVER, or
 * from 1 to a hundred years. */
const char *duration_read(const char *text, int64_t *seconds);

/* Whether the text may have been meant to give one: it starts with a number, or names a unit anywhere. */
bool duration_is_suggested(const char *text);

typedef struct DurationText {
    char text[40];
} DurationText;

/* As in 1h30m, or "ever". */
DurationText duration_text(int64_t seconds);
