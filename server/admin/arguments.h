/* Reads an admin's arguments: whom a command is about, and for how long. */
#pragma once

#include "server/clients/departures.h"

typedef enum WhoKind { WHO_NAME, WHO_KEY, WHO_ADDRESS, WHO_RANGE } WhoKind;

typedef struct Who {
    WhoKind kind;
    char text[COMMAND_SIZE];    /* A name without its quotes, or anything else in its usual spelling. */
    Address address;            /* The port is 0 if none was given. */
    RemoteClient *player;       /* Who is here under that name, or NULL. */
    const Departure *departure; /* Or else, after who_read, the one who left under it. */
    IpRange range;
} Who;

static inline bool who_is_place(const Who *who) {
    return who->kind == WHO_ADDRESS || who->kind == WHO_RANGE;
}

typedef enum WhoScope { WHO_IS_HERE, WHO_MAY_HAVE_LEFT } WhoScope;

/* Takes all of the text. A player who is named like a key or an address is reached by quoting the name. */
Who who_parse(const Server *server, const char *text);

/* Takes a key, an address, a range or a player's name from the start of the text, and returns what follows.
 * NULL if there is none, or if it could be either of two players. */
const char *who_read(const Server *server, const char *text, WhoScope scope, Who *who, Problem *problem);

bool who_includes(const Who *who, const RemoteClient *client);

#define NOBODY_MATCHES                                                                                       \
    "Nobody here matches \"%.200s\". `players` lists them, and `departed` those who have left."

/* What follows the word, if the text starts with it; otherwise NULL. */
const char *words_after(const char *text, const char *word);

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
