/* Reads `key = value` text as people really save it, for settings and vault rules alike. */
#pragma once

#include "common/base/problem.h"

#include <stdio.h>

#define INI_TEXT_LIMIT ((size_t)256 * 1024)

typedef struct IniEntry {
    const char *section; /* Empty before the first heading. */
    const char *key;     /* In lower case, with `-` for `_`. NULL for a heading itself. */
    const char *value;   /* Without the blanks or quotes around it. */
    /* Where in the value a comment may begin, or NULL. Only the handler knows whether it could be text. */
    const char *comment;
    int line;
} IniEntry;

/* On failure, says what is wrong with the entry; the reader adds the file's name and the line. */
typedef bool IniHandler(void *owner, const IniEntry *entry, Problem *problem);

typedef struct IniDesc {
    const char *name; /* For messages. */
    IniHandler *handler;
    void *owner;
    bool allows_repeats; /* Otherwise a key given twice in one section is a fault. */
    /* Optional: hears of each faulty line, and reading goes on. Without it, reading stops at the first. */
    void (*skip_line)(void *owner, const Problem *fault);
} IniDesc;

bool ini_text_read(const char *text, size_t size, const IniDesc *desc, Problem *problem);

/* The first # or ; that follows a blank, or NULL. */
const char *ini_text_find_comment(const char *text);

/* Writes a value in quotes of a kind that it does not hold. */
void ini_text_write_quoted(const char *value, FILE *out);

/* Whether a value would lose blanks or quotes of its own if it were written bare. */
bool ini_text_needs_quotes(const char *value);
