#include "common/base/text.h"

#include "common/base/util.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER 0xfffd
#define BLANK_BRAILLE 0x2800
#define NON_JOINER 0x200c
#define JOINER 0x200d
#define TEXT_SELECTOR 0xfe0e
#define EMOJI_SELECTOR 0xfe0f
#define ARABIC_FIRST 0x600
#define INDIC_LAST 0x1cff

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

/* Whether an invisible character changes how the one before it is drawn. Latin letters take none. */
static bool shapes(int32_t before, int32_t character) {
    utf8proc_category_t category = utf8proc_category(before);
    bool is_symbol =
        before >= 0xa9 &&
        (category == UTF8PROC_CATEGORY_SO ||
         (before >= 0x2030 && category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_SK));
    bool is_joining_script = before >= ARABIC_FIRST && before <= INDIC_LAST;
    return character == NON_JOINER ? is_joining_script
           : character == JOINER   ? is_joining_script || is_symbol || before == EMOJI_SELECTOR
                                   : is_symbol && (character == TEXT_SELECTOR || character == EMOJI_SELECTOR);
}

/* The characters worth keeping, for the caller to free. */
static uint8_t *visible_words(const char *text, bool keeps_joiners) {
    uint8_t *kept = allocate(strlen(text) + 1, 3); /* A stray byte becomes three. */
    uint8_t *end = kept;
    bool gap = false;
    int marks = MARKS_MAX;
    int32_t before = ' ';
    while (*text) {
        int32_t character = next_character(&text);
        character = character < 0 ? REPLACEMENT_CHARACTER : character;
        if (is_blank(character)) {
            gap = end != kept;
            marks = MARKS_MAX; /* A mark needs a letter to sit on. */
            before = ' ';
        } else if (keeps_joiners && shapes(before, character)) {
            end += utf8proc_encode_char(character, end);
            before = character;
        } else if (!is_invisible(character) && !(is_stacking_mark(character) && marks >= MARKS_MAX)) {
            marks = is_stacking_mark(character) ? marks + 1 : 0;
            if (gap) {
                *end++ = ' ';
            }
            gap = false;
            before = character;
            end += utf8proc_encode_char(character, end);
        }
    }
    return kept;
}

static void clean_text(char *clean, size_t size, const char *text, bool keeps_joiners) {
    uint8_t *kept = visible_words(text, keeps_joiners);
    uint8_t *composed = utf8proc_NFC(kept);
    free(kept);
    /* Composing splits a few characters into marks, so count those again. */
    kept = visible_words(composed ? (char *)composed : "", keeps_joiners);
    text_copy(clean, size, (char *)kept);
    text_trim(clean);
    free(composed);
    free(kept);
}

void text_clean(char *clean, size_t size, const char *text) {
    clean_text(clean, size, text, false);
}

void text_clean_chat(char *clean, size_t size, const char *text) {
    clean_text(clean, size, text, true);
}

void text_copy(char *to, size_t size, const char *from) {
    assert(size > 0);
    size_t length = strnlen(from, size - 1);
    while (length > 0 && (from[length] & 0xc0) == 0x80) {
        length--;
    }
    memmove(to, from, length);
    to[length] = '\0';
}

void text_escape(char *to, size_t size, const char *from) {
    assert(size > 0);
    size_t used = 0;
    while (*from) {
        const char *start = from;
        int32_t character = next_character(&from);
        char piece[16] = {0};
        if (character < 0) {
            snprintf(piece, sizeof piece, "\\x%02x", (uint8_t)*start);
        } else if (character == '\n') {
            memcpy(piece, "\\n", 3);
        } else if (is_control(character)) {
            snprintf(piece, sizeof piece, "\\u%04x", (unsigned)character);
        } else {
            memcpy(piece, start, (size_t)(from - start));
        }
        size_t length = strlen(piece);
        if (used + length >= size) {
            break;
        }
        memcpy(to + used, piece, length + 1);
        used += length;
    }
    to[used] = '\0';
}

bool text_is_utf8(const char *text) {
    while (*text) {
        if (next_character(&text) < 0) {
            return false;
        }
    }
    return true;
}

char *text_trim(char *text) {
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

bool text_is_plain_line(const char *text) {
    while (*text) {
        int32_t character = next_character(&text);
        if (character < 0 || (character != '\t' && utf8proc_category(character) == UTF8PROC_CATEGORY_CC)) {
            return false;
        }
    }
    return true;
}

char *text_split(char **rest, char separator) {
    char *part = *rest;
    *rest = part ? strchr(part, separator) : NULL;
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return part;
}

static char lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

void text_to_lower(char *text) {
    for (; *text; text++) {
        *text = lower(*text);
    }
}

bool text_equal_any_case(const char *a, const char *b) {
    return text_equal_any_case_n(a, b, SIZE_MAX);
}

bool text_equal_any_case_n(const char *a, const char *b, size_t length) {
    size_t i = 0;
    while (i < length && a[i] && lower(a[i]) == lower(b[i])) {
        i++;
    }
    return i == length || a[i] == b[i];
}
