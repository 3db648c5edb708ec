/* The games that the player's relays list, in the order in which they are shown, with the favourites. The
 * relays are asked only between game_list_open and game_list_close. */
#pragma once

#include "client/core/relay_browser.h"
#include "client/desktop/play/profile.h"

typedef struct GameListRow {
    ListedGame game; /* Only the name and the fingerprint, if it is offline. */
    uint8_t relay;   /* Its place among the bookmarks. */
    bool is_favourite, is_online;
} GameListRow;

typedef struct GameList {
    Path file; /* Empty while it is closed. */
    RelayBookmarks bookmarks;
    RelayBrowser *browser;
    size_t count, online_count;
    GameListRow *rows; /* Favourites first, then the busiest, and last those that are offline. */
} GameList;

/* Does nothing if it is open. After a failure it has whatever could be read. */
bool game_list_open(GameList *list, const Profile *profile, Problem *problem);
void game_list_close(GameList *list);

/* Returns whether the rows, or the state of a relay, may have changed. */
bool game_list_update(GameList *list, Micros now);

/* Both store the change at once. */
bool game_list_set_relay(GameList *list, Way relay, bool is_wanted, Problem *problem);
bool game_list_set_favourite(GameList *list, const ServerStatus *game, bool is_wanted, Problem *problem);

/* Of a row that is online. */
Destination game_list_destination(const GameList *list, const GameListRow *row);
