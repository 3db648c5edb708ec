/* After its heading, the file is one invitation to a line. */
#include "common/net/pins.h"

#include "common/base/text.h"
#include "common/crypto/stored_text.h"
#include "common/os/file.h"

#include <stdlib.h>
#include <string.h>

#define KIND "gloam-pins"
#define VERSION 1
#define FILE_LIMIT ((size_t)1 << 20)
#define LOCK_TIMEOUT SECOND

typedef struct PinSearch {
    const Way *wanted;
    Fingerprint found;
    FILE *others; /* Gets every other server's line, or is NULL. */
} PinSearch;

static bool search_line(PinSearch *search, const char *line) {
    Destination pin;
    if (!destination_parse(line, &pin, &(Problem){0}) || !pin.server.text[0]) {
        return false;
    }
    if (!way_equal(&pin.ways[0], search->wanted)) {
        if (search->others) {
            fprintf(search->others, "%s\n", destination_invitation(&pin).text);
        }
        return true;
    }
    bool agrees = !search->found.text[0] || fingerprint_equal(&search->found, &pin.server);
    search->found = pin.server;
    return agrees;
}

static bool search_file(const char *path, PinSearch *search, Problem *problem) {
    if (!file_exists(path)) {
        return true;
    }
    char *text = stored_text_read(path, KIND, VERSION, FILE_LIMIT, problem);
    bool sound = text != NULL;
    char *rest = text;
    for (int number = 1; sound && rest; number++) {
        const char *line = text_split(&rest, '\n');
        if (line[strspn(line, BLANKS)] && !search_line(search, line)) {
            sound = problem_set(problem,
                                "%s, line %d, is damaged or contradicts another; mend or delete that line",
                                path, number);
        }
    }
    free(text);
    return sound;
}

bool pins_look_up(const char *path, const Way *way, Fingerprint *pinned, Problem *problem) {
    PinSearch search = {.wanted = way};
    bool sound = search_file(path, &search, problem);
    *pinned = search.found;
    return sound;
}

static bool rewrite(const char *path, const Destination *pin, Problem *problem) {
    char *text = NULL;
    size_t size = 0;
    PinSearch search = {.wanted = &pin->ways[0], .others = file_open_memory(&text, &size)};
    fprintf(search.others, KIND " %d\n", VERSION);
    bool sound = search_file(path, &search, problem);
    fprintf(search.others, "%s\n", destination_invitation(pin).text);
    bool fits = fclose(search.others) == 0 && size <= FILE_LIMIT;
    if (sound && !fingerprint_equal(&search.found, &pin->server)) {
        sound = fits ? file_replace(path, text, size, problem)
                     : problem_set(problem,
                                   "%s is full; delete the lines of servers that you no longer visit", path);
    }
    free(text);
    return sound;
}

bool pins_replace(const char *path, const Way *way, Fingerprint server, Problem *problem) {
    /* A relay leads to many servers, and only ever to one whose key is known already. */
    if (way->kind[0]) {
        return true;
    }
    /* Two windows may meet new servers at once, and neither's pin may be lost. */
    Descriptor lock;
    if (file_await_lock(path_with_suffix(path, ".lock").text, LOCK_TIMEOUT, &lock, problem) != LOCK_TAKEN) {
        return false;
    }
    Destination pin = {.way_count = 1, .ways = {*way}, .server = server};
    bool stored = rewrite(path, &pin, problem);
    file_unlock(lock);
    return stored;
}
