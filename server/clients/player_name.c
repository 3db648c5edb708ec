#include "server/clients/player_name.h"

#include "common/base/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The prototype is not a pointer, so that the table needs no relocation and is paged in only where used. */
typedef struct Confusable {
    int32_t character;
    char prototype[12];
} Confusable;

static const Confusable confusables[] = {
#include "server/clients/confusables/confusables.def"
};

static int by_character(const void *character, const void *row) {
    return *(const int32_t *)character - ((const Confusable *)row)->character;
}

/* Decomposes the text, and puts Unicode's prototype for each confusable character. The caller frees it. */
static char *prototypes_of(const char *text, utf8proc_option_t form) {
    uint8_t *plain = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)text, 0, &plain, UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | form);
    char *result = allocate((size_t)MAX(size, 0) + 1, sizeof confusables[0].prototype);
    char *end = result;
    for (utf8proc_ssize_t at = 0; at < size;) {
        int32_t character;
        at += utf8proc_iterate(plain + at, size - at, &character);
        /* On a Latin letter, another script's mark is no more than an accent. */
        if (end > result && (uint8_t)end[-1] < 0x80 && utf8proc_category(character) == UTF8PROC_CATEGORY_MN) {
            continue;
        }
        const Confusable *row =
            bsearch(&character, confusables, COUNT_OF(confusables), sizeof *row, by_character);
        if (row) {
            memcpy(end, row->prototype, sizeof row->prototype);
        }
        end += row ? strlen(end) : (size_t)utf8proc_encode_char(character, (uint8_t *)end);
    }
    free(plain);
    return result;
}

/* The first pass is for the few characters that do not look like their compatibility forms. */
static char *skeleton_of(const char *text) {
    char *first = prototypes_of(text, UTF8PROC_STABLE);
    char *second = prototypes_of(first, UTF8PROC_COMPAT);
    free(first);
    return second;
}

NameLooks player_name_looks(const char *name) {
    char *skeleton = skeleton_of(name);
    NameLooks looks = {{text_look_hash(name), text_look_hash(skeleton)}};
    free(skeleton);
    return looks;
}

bool player_names_look_alike(const char *a, const char *b) {
    NameLooks first = player_name_looks(a);
    NameLooks second = player_name_looks(b);
    bool is_shared = false;
    for (size_t i = 0; i < (size_t)NAME_LOOKS * NAME_LOOKS; i++) {
        is_shared |= first.hashes[i / NAME_LOOKS] == second.hashes[i % NAME_LOOKS];
    }
    return is_shared;
}

/* How many apostrophes a character looks like. A double quote is two. */
static size_t apostrophes_in(const char *character) {
    if ((uint8_t)character[0] < 0x80) {
        return character[0] == '"' ? 2 : character[0] == '\'' || character[0] == '`';
    }
    char *skeleton = skeleton_of(character);
    size_t count = strspn(skeleton, "'");
    free(skeleton);
    return count;
}

QuotedName player_name_quoted(const char *name) {
    QuotedName quoted = {"\""};
    size_t used = 1;
    size_t run = 0;
    for (size_t at = 0, end = strnlen(name, NAME_SIZE - 1); at < end;) {
        char character[5] = {name[at++]};
        for (size_t i = 1; i < 4 && at < end && (name[at] & 0xc0) == 0x80; i++) {
            character[i] = name[at++];
        }
        size_t apostrophes = apostrophes_in(character);
        run = apostrophes > 0 ? run + apostrophes : 0;
        if (run >= 2 || character[0] == '\\') {
            quoted.text[used++] = '\\';
        }
        for (const char *byte = character; *byte; byte++) {
            quoted.text[used++] = *byte;
        }
    }
    quoted.text[used] = '"';
    return quoted;
}

void player_name_tag(char tagged[NAME_SIZE], const char *name, Random *tags) {
    char stem[NAME_SIZE - sizeof "#0000" + 1];
    text_copy(stem, sizeof stem, name);
    snprintf(tagged, NAME_SIZE, "%s#%04u", stem, random_below(tags, 10000) % 10000);
}
