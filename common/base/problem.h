/* Why something failed, in words for the user: the cause and, where there is one, the cure. */
#pragma once

#include <stdbool.h>

typedef struct Problem {
    char text[512];
} Problem;

/* Always returns false, so that a failing function can end with `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));
