/* The usual INI library cuts lines at a length that is fixed when it is built, and decides by itself what is
 * a comment. Either would change a password or a path without a word. */
#include "common/options/ini_text.h"

#include "common/base/hash.h"
#include "common/base/id_map.h"
#include "common/base/text.h"
#include "common/base/util.h"

#include <stdlib.h>
#include <string.h>

#define SECTION_LENGTH_MAX 49
#define KEY_LENGTH_MAX 100

static const struct {
    const char *open, *close; /* Of equal length. */
} quotes[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_comment(const char *text) {
    return *text == '#' || *text == ';';
}

const char *ini_text_find_comment(const char *text) {
    for (const char *mark = text; *mark && (mark = strpbrk(mark + 1, "#;"));) {
        const char *start = mark - 1;
        while (start > text && mark - start < 4 && (*start & 0xc0) == 0x80) {
            start--;
        }
        char before[5] = "";
        memcpy(before, start, (size_t)(mark - start));
        if (!*text_trim(before)) {
            return mark;
        }
    }
    return NULL;
}

/* Saves and recordings hold vault rules as text, so what this gives as `value` must never change. */
static void read_value(char *text, IniEntry *entry) {
    char *value = text_trim(text);
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        size_t width = strlen(quotes[i].open);
        char *close = starts_with(value, quotes[i].open) ? strstr(value + width, quotes[i].close) : NULL;
        if (!close) {
            continue;
        }
        char *last = value + strlen(value) - width;
        bool ends_quoted = strcmp(last, quotes[i].close) == 0;
        bool precedes_comment = is_comment(close + width + strspn(close + width, " \t"));
        if (ends_quoted || precedes_comment) {
            *(ends_quoted ? last : close) = '\0';
            entry->value = value + width;
            /* In "a" # "b", either of two quotes may be the closing one. */
            entry->comment = ends_quoted && precedes_comment ? close : NULL;
            return;
        }
    }
    entry->value = value;
    entry->comment = ini_text_find_comment(text);
}

static bool read_heading(char *line, IniEntry *entry, Problem *problem) {
    char *close = strchr(line, ']');
    const char *after = close ? text_trim(close + 1) : "";
    if (!close || (*after && !is_comment(after))) {
        return problem_set(problem, "a heading is written as [name], on a line of its own");
    }
    *close = '\0';
    *entry = (IniEntry){.section = text_trim(line + 1), .value = "", .line = entry->line};
    return strlen(entry->section) <= SECTION_LENGTH_MAX ||
           problem_set(problem, "the heading is longer than %d bytes", SECTION_LENGTH_MAX);
}

static bool read_setting(char *line, IniEntry *entry, Problem *problem) {
    char *separator = strpbrk(line, "=:");
    const char *comment = strstr(line, " ;");
    if (!separator || separator == line || (comment && comment < separator)) {
        return problem_set(problem, "expected `key = value`, or a comment that starts with #");
    }
    *separator = '\0';
    char *key = text_trim(line);
    if (strlen(key) > KEY_LENGTH_MAX) {
        return problem_set(problem, "the key is longer than %d bytes", KEY_LENGTH_MAX);
    }
    text_to_lower(key);
    for (char *underscore; (underscore = strchr(key, '_'));) {
        *underscore = '-';
    }
    entry->key = key;
    read_value(separator + 1, entry);
    return true;
}

static bool is_first_use(IdMap *seen, const IniEntry *entry, Problem *problem) {
    uint64_t hash = hash_bytes(0, entry->section, strlen(entry->section) + 1);
    hash = hash_bytes(hash, entry->key, strlen(entry->key));
    if (id_map_get(seen, hash)) {
        return problem_set(problem, "`%s` is given twice; remove one", entry->key);
    }
    id_map_put(seen, hash, seen);
    return true;
}

static bool read_line(char *line, const IniDesc *desc, IdMap *seen, IniEntry *entry, Problem *problem) {
    if (!*line || is_comment(line)) {
        return true;
    }
    if (!text_is_utf8(line)) {
        return problem_set(problem, "this line is not UTF-8; save the file as UTF-8");
    }
    return (*line == '[' ? read_heading : read_setting)(line, entry, problem) &&
           (!entry->key || desc->allows_repeats || is_first_use(seen, entry, problem)) &&
           desc->handler(desc->owner, entry, problem);
}

static char *take_line(char **rest) {
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return text_trim(line);
}

bool ini_text_read(const char *text, size_t size, const IniDesc *desc, Problem *problem) {
    if (size > INI_TEXT_LIMIT) {
        return problem_set(problem, "%s is larger than the limit of %zu bytes", desc->name, INI_TEXT_LIMIT);
    }
    if (memchr(text, '\0', size) || (size >= 2 && (uint8_t)text[0] >= 0xfe && (uint8_t)text[1] >= 0xfe)) {
        return problem_set(problem, "%s is UTF-16, or is not text; save it as UTF-8", desc->name);
    }
    char *copy = memcpy(allocate(size + 1, 1), text, size);
    IdMap seen = {0};
    IniEntry entry = {.section = ""};
    bool good = true;
    for (char *rest = copy; good && *rest;) {
        entry.line++;
        if (!read_line(take_line(&rest), desc, &seen, &entry, problem)) {
            problem_set(problem, "%s, line %d: %s", desc->name, entry.line, problem->text);
            good = desc->skip_line != NULL;
            if (good) {
                desc->skip_line(desc->owner, problem);
            }
        }
    }
    id_map_free(&seen);
    free(copy);
    return good;
}

void ini_text_write_quoted(const char *value, FILE *out) {
    size_t i = COUNT_OF(quotes) - 1;
    for (size_t other = i; other-- > 0;) {
        i = strstr(value, quotes[other].close) ? i : other;
    }
    fprintf(out, "%s%s%s", quotes[i].open, value, quotes[i].close);
}

bool ini_text_needs_quotes(const char *value) {
    char *copy = duplicate(value, strlen(value) + 1);
    IniEntry entry;
    read_value(copy, &entry);
    bool differs = strcmp(entry.value, value) != 0;
    free(copy);
    return differs || !*value;
}
