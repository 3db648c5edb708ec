/* Reads `key = value` text as people really save it, for settings and vault rules alike. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>

#define INI_TEXT_LIMIT ((size_t)256 * 1024)

typedef struct IniEntry {
    const char *section; /* Empty before the first heading. */
    const char *key;     /* In lower case, with `-` for `_`. NULL for a heading itself. */
    const char *value;   /* Without the blanks or quotes around it. */
    int line;
} IniEntry;

/* On failure, says what is wrong with the entry; the reader adds the file's name and the line. */
typedef bool IniHandler(void *owner, const IniEntry *entry, Problem *problem);

/* Stops at the first fault. A key given twice in one section is one. `name` is for messages. */
bool ini_text_read(const char *text, size_t size, const char *name, IniHandler *handler, void *owner,
                   Problem *problem);

/* The same, for a handler that judges repeated keys itself. */
bool ini_text_read_with_repeats(const char *text, size_t size, const char *name, IniHandler *handler,
                                void *owner, Problem *problem);
