/* Lengths of time as people type them: 90s, 1h30m, 7 days, "for 1 hour and 30 minutes", forever. */
#pragma once

#include "server/store/records.h"

/* Reads one at the start of the text, up to the end of a word, and returns what follows; NULL if there is
 * none. `seconds` is FOR_EVER, or from 1 to a hundred years. */
const char *duration_read(const char *text, int64_t *seconds);

/* Whether the text may have been meant to give one: it starts with a number, or names a unit anywhere. */
bool duration_is_suggested(const char *text);

typedef struct DurationText {
    char text[40];
} DurationText;

/* As in 1h30m, or "ever". */
DurationText duration_text(int64_t seconds);
