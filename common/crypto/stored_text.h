/* The small text files that hold keys and pins. Each starts with a line naming its kind and version. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>

/* What an editor may leave between the words of a file. */
#define BLANKS " \t\r\n"

/* Returns what follows `kind` and a version up to `version`, for the caller to free, or NULL. */
char *stored_text_read(const char *path, const char *kind, int version, size_t limit, Problem *problem);
