#include "client/desktop/play/game_list.h"

#include "common/base/util.h"

#include <stdlib.h>

#define RELAYS_FILE "relays"

static int compare_rows(const void *first, const void *second) {
    const GameListRow *a = first;
    const GameListRow *b = second;
    const int differences[] = {b->is_online - a->is_online,
                               b->is_favourite - a->is_favourite,
                               b->game.first_players - a->game.first_players,
                               strcmp(a->game.status.name, b->game.status.name),
                               strcmp(a->game.status.fingerprint.text, b->game.status.fingerprint.text),
                               a->relay - b->relay};
    size_t i = 0;
    while (i + 1 < COUNT_OF(differences) && differences[i] == 0) {
        i++;
    }
    return differences[i];
}

static void add_if_offline(GameList *list, const Favourite *favourite) {
    for (size_t i = 0; i < list->online_count; i++) {
        if (fingerprint_equal(&list->rows[i].game.status.fingerprint, &favourite->server)) {
            return;
        }
    }
    GameListRow *row = &list->rows[list->count++];
    *row = (GameListRow){.game.status.fingerprint = favourite->server, .is_favourite = true};
    text_copy(row->game.status.name, NAME_SIZE, favourite->name);
}

static void arrange(GameList *list) {
    list->count = 0;
    for (size_t r = 0; r < relay_browser_count(list->browser); r++) {
        const BrowsedRelay *relay = relay_browser_relay(list->browser, r);
        for (const ListedGame *game = relay->games; game < relay->games + relay->game_count; game++) {
            list->rows[list->count++] = (GameListRow){
                *game, (uint8_t)r, relay_bookmarks_has_favourite(&list->bookmarks, &game->status.fingerprint),
                true};
        }
    }
    list->online_count = list->count;
    for (size_t i = 0; i < list->bookmarks.favourite_count; i++) {
        add_if_offline(list, &list->bookmarks.favourites[i]);
    }
    qsort(list->rows, list->count, sizeof *list->rows, compare_rows);
}

static bool browse(GameList *list, Problem *problem) {
    const RelayBookmarks *bookmarks = &list->bookmarks;
    relay_browser_destroy(list->browser);
    list->browser = bookmarks->relay_count > 0
                        ? relay_browser_create(bookmarks->relays, bookmarks->relay_count, problem)
                        : NULL;
    arrange(list);
    return list->browser || bookmarks->relay_count == 0;
}

bool game_list_open(GameList *list, const Profile *profile, Problem *problem) {
    if (list->file.text[0]) {
        return true;
    }
    list->file = path_join(profile->folder.text, RELAYS_FILE);
    list->rows = allocate(RELAYS_MAX * GAMES_PER_RELAY + FAVOURITES_MAX, sizeof *list->rows);
    bool is_sound = relay_bookmarks_load(list->file.text, &list->bookmarks, problem);
    return browse(list, problem) && is_sound;
}

void game_list_close(GameList *list) {
    relay_browser_destroy(list->browser);
    free(list->rows);
    *list = (GameList){0};
}

bool game_list_update(GameList *list, Micros now) {
    bool has_news = relay_browser_update(list->browser, now);
    if (has_news) {
        arrange(list);
    }
    return has_news;
}

/* Each change starts from the file, which another window may have changed. */
bool game_list_set_relay(GameList *list, Way relay, bool is_wanted, Problem *problem) {
    RelayBookmarks stored;
    if (!relay_bookmarks_load(list->file.text, &stored, problem) ||
        !relay_bookmarks_set_relay(&stored, &relay, is_wanted, problem) ||
        !relay_bookmarks_save(list->file.text, &stored, problem)) {
        return false;
    }
    list->bookmarks = stored;
    return browse(list, problem);
}

bool game_list_set_favourite(GameList *list, const ServerStatus *game, bool is_wanted, Problem *problem) {
    Favourite favourite = {.server = game->fingerprint};
    text_copy(favourite.name, sizeof favourite.name, game->name);
    RelayBookmarks stored;
    if (!relay_bookmarks_load(list->file.text, &stored, problem) ||
        !relay_bookmarks_set_favourite(&stored, &favourite, is_wanted, problem) ||
        !relay_bookmarks_save(list->file.text, &stored, problem)) {
        return false;
    }
    list->bookmarks.favourite_count = stored.favourite_count;
    memcpy(list->bookmarks.favourites, stored.favourites, sizeof stored.favourites);
    arrange(list);
    return true;
}

Destination game_list_destination(const GameList *list, const GameListRow *row) {
    return (Destination){
        .way_count = 1, .ways = {list->bookmarks.relays[row->relay]}, .server = row->game.status.fingerprint};
}
