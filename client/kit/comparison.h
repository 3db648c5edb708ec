/* The signs that `--expect` and a script's `expect` share. */
#pragma once

#include <stdbool.h>

#define COMPARISON_CHARACTERS "<>=!"

typedef struct Comparison {
    const char *sign;
    bool below, equal, above;
} Comparison;

/* The sign that the text starts with, or NULL. */
const Comparison *comparison_at(const char *text);

/* NaN meets none. */
bool comparison_holds(const Comparison *comparison, double value, double limit);
