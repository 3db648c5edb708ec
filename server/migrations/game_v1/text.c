#include "server/migrations/game_v1/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER 0xfffd
#define BLANK_BRAILLE 0x2800

/* As many marks as real scripts stack on one letter. */
#define MARKS_MAX 3

/* Steps over one character and returns it, or over one byte that is not UTF-8 and returns -1. */
static int32_t next_character(const char **text) {
    int32_t character = -1;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, 4), &character);
    *text += MAX(length, 1);
    return length > 0 ? character : -1;
}

static bool is_blank(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (character >= '\t' && character <= '\r') || category == UTF8PROC_CATEGORY_ZS ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

static bool is_control(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

static bool is_invisible(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    return is_control(character) || property->ignorable || property->category == UTF8PROC_CATEGORY_CN ||
           property->category == UTF8PROC_CATEGORY_CO || character == BLANK_BRAILLE;
}

static bool is_stacking_mark(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

/* The characters worth keeping, for the caller to free. */
static uint8_t *visible_words(const char *text) {
    uint8_t *kept = allocate(strlen(text) + 1, 3); /* A stray byte becomes three. */
    uint8_t *end = kept;
    bool gap = false;
    int marks = MARKS_MAX;
    while (*text) {
        int32_t character = next_character(&text);
        character = character < 0 ? REPLACEMENT_CHARACTER : character;
        if (is_blank(character)) {
            gap = end != kept;
            marks = MARKS_MAX; /* A mark needs a letter to sit on. */
        } else if (!is_invisible(character) && !(is_stacking_mark(character) && marks >= MARKS_MAX)) {
            marks = is_stacking_mark(character) ? marks + 1 : 0;
            if (gap) {
                *end++ = ' ';
            }
            gap = false;
            end += utf8proc_encode_char(character, end);
        }
    }
    return kept;
}

void v1_text_clean(char *clean, size_t size, const char *text) {
    uint8_t *kept = visible_words(text);
    uint8_t *composed = utf8proc_NFC(kept);
    free(kept);
    /* Composing splits a few characters into marks, so count those again. */
    kept = visible_words(composed ? (char *)composed : "");
    text_copy(clean, size, (char *)kept);
    v1_text_trim(clean);
    free(composed);
    free(kept);
}

char *v1_text_trim(char *text) {
    size_t first = 0;
    size_t end = 0;
    for (const char *next = text; *next;) {
        size_t start = (size_t)(next - text);
        int32_t character = next_character(&next);
        /* Byte-order marks and zero-width spaces come along when people join files or paste from the web. */
        if (character < 0 || !(is_blank(character) || character == 0xfeff || character == 0x200b)) {
            first = end == 0 ? start : first;
            end = (size_t)(next - text);
        }
    }
    text[end] = '\0';
    return text + first;
}

bool v1_text_is_plain_line(const char *text) {
    while (*text) {
        int32_t character = next_character(&text);
        if (character < 0 || (character != '\t' && utf8proc_category(character) == UTF8PROC_CATEGORY_CC)) {
            return false;
        }
    }
    return true;
}
