/* The JSON files that outlast a game. Each names its format and version, and none is ever lost. */
#pragma once

#include "client/desktop/play/profile.h"

#include <jansson.h>

typedef struct JournalFormat {
    const char *name;
    int version;
    size_t limit; /* In bytes. */
    /* Returns false if the fields are not sound, and then leaves `subject` as it was. */
    bool (*read)(json_t *root, void *subject);
} JournalFormat;

/* Reads the file if there is one, and returns whether it may be written. One that is newer or unreadable is
 * left alone, and one that is damaged is moved aside. Each of those sets `warning`. A guest changes nothing.
 */
bool journal_file_load(const JournalFormat *format, const Profile *profile, const char *path, void *subject,
                       Problem *warning);

/* Takes over `fields`. The file is replaced whole or not at all, and `warning` is set if it is not. */
void journal_file_save(const JournalFormat *format, const char *path, json_t *fields, Problem *warning);

/* In decimal text, as JSON's numbers cannot hold 64 bits. */
json_t *journal_seed_json(uint64_t seed);
bool journal_seed_parse(const char *text, uint64_t *seed);

static inline bool is_between(json_int_t number, json_int_t lowest, json_int_t highest) {
    return number >= lowest && number <= highest;
}
