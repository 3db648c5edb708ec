/* Checks a recording of any release, or makes it ready to be shown. */
#pragma once

#include "common/base/problem.h"

#include <stdint.h>
#include <stdio.h>

typedef struct Verification {
    /* Playing its commands gave all that it holds. Otherwise it was made under other rules, and only its
     * integrity could be checked. */
    bool is_simulated;
    bool is_cut_short;
    char release[32];              /* That made it. */
    uint64_t ticks, joins, hashes; /* Hashes count only if it is simulated. */
    uint64_t last_hash;
} Verification;

/* False if it is damaged, or if the rules that made it give another game. */
bool recording_verify(const char *path, Verification *result, Problem *problem);

/* Is told how far a conversion has got, and returns whether to go on. */
typedef bool ConversionProgress(void *owner, int percent);

/* Opens a recording in today's format, for the caller to close. One from 0.1.0 is left as it is, and
 * converted into a temporary file. If only part of that could be played, the part is returned and `problem`
 * says why. */
FILE *recording_open_converted(const char *path, ConversionProgress *progress, void *owner, Problem *problem);
