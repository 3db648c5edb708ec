/* inih cuts long lines, ends values at `;` and joins indented lines. So it is shown each line unindented and
 * only as far as the `=`, and the value is kept aside. */
#include "common/base/ini_text.h"

#include "common/base/hash.h"
#include "common/base/id_map.h"
#include "common/base/text.h"
#include "common/base/util.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

/* inih cuts longer headings. */
#define SECTION_LENGTH_MAX 49
#define KEY_LENGTH_MAX 100

typedef struct Reader {
    char *rest;
    const char *value;
    int line;
    bool heading_due;
    bool awaits_entry;
    bool allows_repeats;
    bool failed;
    IdMap seen;
    IniHandler *handler;
    void *owner;
    Problem *problem;
} Reader;

static char *take_line(Reader *reader) {
    char *line = reader->rest;
    char *end = line + strcspn(line, "\r\n");
    reader->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    reader->line++;
    return text_trim(line);
}

static bool is_comment(const char *text) {
    return *text == '#' || *text == ';';
}

static const char *unquote(char *value) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        size_t width = strlen(quotes[i][0]);
        if (strncmp(value, quotes[i][0], width) != 0) {
            continue;
        }
        char *inside = value + width;
        char *close = strstr(inside, quotes[i][1]);
        if (!close) {
            break;
        }
        char *last = inside + strlen(inside) - width;
        if (strcmp(last, quotes[i][1]) == 0) {
            *last = '\0';
            return inside;
        }
        if (is_comment(close + width + strspn(close + width, " \t"))) {
            *close = '\0';
            return inside;
        }
    }
    return value;
}

static bool show_heading(Reader *reader, char *line, char *shown, size_t size) {
    char *close = strchr(line, ']');
    const char *after = close ? text_trim(close + 1) : "";
    if (!close || (*after && !is_comment(after))) {
        return problem_set(reader->problem, "a heading is written as [name], on a line of its own");
    }
    *close = '\0';
    const char *name = text_trim(line + 1);
    if (strlen(name) > SECTION_LENGTH_MAX) {
        return problem_set(reader->problem, "the heading is longer than %d bytes", SECTION_LENGTH_MAX);
    }
    snprintf(shown, size, "[%s]", name);
    reader->heading_due = true;
    return true;
}

static bool show_key(Reader *reader, char *line, char *shown, size_t size) {
    char *separator = strpbrk(line, "=:");
    if (!separator || separator == line) {
        return problem_set(reader->problem, "expected `key = value`, or a comment that starts with #");
    }
    *separator = '\0';
    char *key = text_trim(line);
    if (strlen(key) > KEY_LENGTH_MAX) {
        return problem_set(reader->problem, "the key is longer than %d bytes", KEY_LENGTH_MAX);
    }
    for (char *letter = key; *letter; letter++) {
        /* Not tolower, which follows the locale. */
        *letter = (char)(*letter == '_'                     ? '-'
                         : *letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a'
                                                            : *letter);
    }
    snprintf(shown, size, "%s=", key);
    reader->value = unquote(text_trim(separator + 1));
    reader->awaits_entry = true;
    return true;
}

static char *show_line(char *shown, int size, void *stream) {
    Reader *reader = stream;
    if (reader->awaits_entry) {
        reader->failed = !problem_set(reader->problem, "expected `key = value`");
    }
    if (reader->heading_due) {
        /* inih reports a heading only along with a key, so give it an empty one. */
        reader->heading_due = false;
        reader->value = "";
        return memcpy(shown, "=", 2);
    }
    while (!reader->failed && *reader->rest) {
        char *line = take_line(reader);
        if (!*line || is_comment(line)) {
            continue;
        }
        bool good = text_is_utf8(line)
                        ? (*line == '[' ? show_heading : show_key)(reader, line, shown, (size_t)size)
                        : problem_set(reader->problem, "this line is not UTF-8; save the file as UTF-8");
        reader->failed = !good;
        return good ? shown : NULL;
    }
    return NULL;
}

static bool is_first_use(Reader *reader, const IniEntry *entry) {
    uint64_t hash = hash_bytes(0, entry->section, strlen(entry->section) + 1);
    hash = hash_bytes(hash, entry->key, strlen(entry->key));
    if (id_map_get(&reader->seen, hash)) {
        return problem_set(reader->problem, "`%s` is given twice; remove one", entry->key);
    }
    id_map_put(&reader->seen, hash, reader);
    return true;
}

static int take_entry(void *user, const char *section, const char *key, const char *empty_value) {
    (void)empty_value;
    Reader *reader = user;
    IniEntry entry = {section, *key ? key : NULL, reader->value, reader->line};
    reader->awaits_entry = false;
    reader->failed = (entry.key && !reader->allows_repeats && !is_first_use(reader, &entry)) ||
                     !reader->handler(reader->owner, &entry, reader->problem);
    return !reader->failed;
}

static bool read_all(Reader reader, const char *text, size_t size, const char *name) {
    if (size > INI_TEXT_LIMIT) {
        return problem_set(reader.problem, "%s is larger than the limit of %zu bytes", name, INI_TEXT_LIMIT);
    }
    if (memchr(text, '\0', size) || (size >= 2 && (uint8_t)text[0] >= 0xfe && (uint8_t)text[1] >= 0xfe)) {
        return problem_set(reader.problem, "%s is UTF-16, or is not text; save it as UTF-8", name);
    }
    char *copy = memcpy(allocate(size + 1, 1), text, size);
    reader.rest = copy;
    ini_parse_stream(show_line, &reader, take_entry, &reader);
    id_map_free(&reader.seen);
    free(copy);
    return !reader.failed ||
           problem_set(reader.problem, "%s, line %d: %s", name, reader.line, reader.problem->text);
}

bool ini_text_read(const char *text, size_t size, const char *name, IniHandler *handler, void *owner,
                   Problem *problem) {
    return read_all((Reader){.handler = handler, .owner = owner, .problem = problem}, text, size, name);
}

bool ini_text_read_with_repeats(const char *text, size_t size, const char *name, IniHandler *handler,
                                void *owner, Problem *problem) {
    Reader reader = {.handler = handler, .owner = owner, .problem = problem, .allows_repeats = true};
    return read_all(reader, text, size, name);
}
