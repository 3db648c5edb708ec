/* The relays that a player has added, and their favourite games. */
#pragma once

#include "common/base/text.h"
#include "common/net/destination.h"

#define RELAYS_MAX 8
#define FAVOURITES_MAX 64

typedef struct Favourite {
    Fingerprint server;
    char name[NAME_SIZE]; /* As it was when it was chosen. */
} Favourite;

typedef struct RelayBookmarks {
    size_t relay_count, favourite_count;
    Way relays[RELAYS_MAX];
    Favourite favourites[FAVOURITES_MAX];
} RelayBookmarks;

/* A missing file has none. After a failure they hold what could be read, and must not be saved. */
bool relay_bookmarks_load(const char *path, RelayBookmarks *bookmarks, Problem *problem);
bool relay_bookmarks_save(const char *path, const RelayBookmarks *bookmarks, Problem *problem);

/* Adding what is there, or removing what is not, changes nothing. They fail only for want of room. */
bool relay_bookmarks_set_relay(RelayBookmarks *bookmarks, const Way *relay, bool is_wanted, Problem *problem);
bool relay_bookmarks_set_favourite(RelayBookmarks *bookmarks, const Favourite *game, bool is_wanted,
                                   Problem *problem);

bool relay_bookmarks_has_favourite(const RelayBookmarks *bookmarks, const Fingerprint *server);
