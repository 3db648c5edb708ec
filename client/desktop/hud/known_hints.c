#include "client/desktop/hud/known_hints.h"

#include "common/crypto/stored_text.h"

#define FILE_NAME "known-hints"
#define FILE_KIND "gloam-known-hints"
#define FILE_VERSION 1
#define FILE_LIMIT 16384
#define THING_PREFIX "thing:"

static const char *const lesson_names[HINT_COUNT] = {
    "",
#define LESSON(id, name, ...) name,
#include "client/desktop/hud/lessons.def"
};

KnownHints known_hints_load(const Profile *profile) {
    KnownHints known = {0};
    char *text = stored_text_read(path_join(profile->folder.text, FILE_NAME).text, FILE_KIND, FILE_VERSION,
                                  FILE_LIMIT, &(Problem){""});
    char *rest = NULL;
    for (char *word = text ? strtok_r(text, BLANKS, &rest) : NULL; word;
         word = strtok_r(NULL, BLANKS, &rest)) {
        if (strncmp(word, THING_PREFIX, strlen(THING_PREFIX)) == 0) {
            known.things[thing_named(word + strlen(THING_PREFIX))] = true;
        }
        for (Hint hint = 0; hint < HINT_COUNT; hint++) {
            known.lessons[hint] |= strcmp(word, lesson_names[hint]) == 0;
        }
    }
    known.things[THING_NONE] = false;
    free(text);
    return known;
}

bool known_hints_save(const Profile *profile, const KnownHints *known, Problem *problem) {
    KnownHints stored = known_hints_load(profile);
    if (profile->is_guest || memcmp(&stored, known, sizeof stored) == 0) {
        return true;
    }
    char text[FILE_LIMIT];
    size_t size = (size_t)snprintf(text, sizeof text, FILE_KIND " %d\n", FILE_VERSION);
    for (Hint hint = 0; hint < HINT_COUNT; hint++) {
        size += known->lessons[hint]
                    ? (size_t)snprintf(text + size, sizeof text - size, "%s\n", lesson_names[hint])
                    : 0;
    }
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        size += known->things[kind] ? (size_t)snprintf(text + size, sizeof text - size, THING_PREFIX "%s\n",
                                                       thing_row(kind)->name)
                                    : 0;
    }
    return file_replace(path_join(profile->folder.text, FILE_NAME).text, text, size, problem);
}
