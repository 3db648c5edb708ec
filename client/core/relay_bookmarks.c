/* After its heading, each line of the file is `relay HOST[:PORT]` or `favourite FINGERPRINT NAME`. */
#include "client/core/relay_bookmarks.h"

#include "common/crypto/stored_text.h"
#include "common/os/file.h"

#include <stdlib.h>

#define KIND "gloam-relays"
#define VERSION 1
#define FILE_LIMIT 65536

static size_t place_of_favourite(const RelayBookmarks *bookmarks, const Fingerprint *server) {
    size_t place = 0;
    while (place < bookmarks->favourite_count &&
           !fingerprint_equal(&bookmarks->favourites[place].server, server)) {
        place++;
    }
    return place;
}

bool relay_bookmarks_has_favourite(const RelayBookmarks *bookmarks, const Fingerprint *server) {
    return place_of_favourite(bookmarks, server) < bookmarks->favourite_count;
}

bool relay_bookmarks_set_favourite(RelayBookmarks *bookmarks, const Favourite *game, bool is_wanted,
                                   Problem *problem) {
    size_t place = place_of_favourite(bookmarks, &game->server);
    Favourite *at = &bookmarks->favourites[place];
    if (!is_wanted && place < bookmarks->favourite_count) {
        memmove(at, at + 1, (--bookmarks->favourite_count - place) * sizeof *at);
    } else if (is_wanted && place == bookmarks->favourite_count) {
        if (place == FAVOURITES_MAX) {
            return problem_set(problem, "you have %d favourites, which is the most; remove one first",
                               FAVOURITES_MAX);
        }
        *at = *game;
        bookmarks->favourite_count++;
    }
    return true;
}

bool relay_bookmarks_set_relay(RelayBookmarks *bookmarks, const Way *relay, bool is_wanted,
                               Problem *problem) {
    size_t place = 0;
    while (place < bookmarks->relay_count && !way_equal(&bookmarks->relays[place], relay)) {
        place++;
    }
    Way *at = &bookmarks->relays[place];
    if (!is_wanted && place < bookmarks->relay_count) {
        memmove(at, at + 1, (--bookmarks->relay_count - place) * sizeof *at);
    } else if (is_wanted && place == bookmarks->relay_count) {
        if (place == RELAYS_MAX) {
            return problem_set(problem, "you have %d relays, which is the most; remove one first",
                               RELAYS_MAX);
        }
        *at = *relay;
        bookmarks->relay_count++;
    }
    return true;
}

static bool read_line(char *line, RelayBookmarks *bookmarks) {
    Problem unused;
    for (char *tab = line; (tab = strchr(tab, '\t'));) {
        *tab = ' ';
    }
    line = text_trim(line);
    const char *word = text_split(&line, ' ');
    if (!line) {
        return !word[0];
    }
    line = text_trim(line);
    if (strcmp(word, "relay") == 0) {
        Way relay;
        return way_parse_relay(line, &relay, &unused) &&
               relay_bookmarks_set_relay(bookmarks, &relay, true, &unused);
    }
    Favourite game;
    if (strcmp(word, "favourite") != 0 || !fingerprint_parse(text_split(&line, ' '), &game.server)) {
        return false;
    }
    text_clean(game.name, sizeof game.name, line ? line : "");
    return relay_bookmarks_set_favourite(bookmarks, &game, true, &unused);
}

bool relay_bookmarks_load(const char *path, RelayBookmarks *bookmarks, Problem *problem) {
    *bookmarks = (RelayBookmarks){0};
    if (!file_exists(path)) {
        return true;
    }
    char *text = stored_text_read(path, KIND, VERSION, FILE_LIMIT, problem);
    bool is_sound = text != NULL;
    char *rest = text;
    for (int number = 1; rest; number++) {
        if (!read_line(text_split(&rest, '\n'), bookmarks) && is_sound) {
            is_sound = problem_set(
                problem, "%s, line %d, is damaged or one too many; mend or delete that line", path, number);
        }
    }
    free(text);
    return is_sound;
}

bool relay_bookmarks_save(const char *path, const RelayBookmarks *bookmarks, Problem *problem) {
    char *text;
    size_t size;
    FILE *out = file_open_memory(&text, &size);
    fprintf(out, KIND " %d\n", VERSION);
    for (size_t i = 0; i < bookmarks->relay_count; i++) {
        fprintf(out, "relay %s\n", way_address_text(&bookmarks->relays[i]).text);
    }
    for (size_t i = 0; i < bookmarks->favourite_count; i++) {
        fprintf(out, "favourite %s %s\n", bookmarks->favourites[i].server.text,
                bookmarks->favourites[i].name);
    }
    fclose(out);
    bool is_saved = file_replace(path, text, size, problem);
    free(text);
    return is_saved;
}
