/* What somebody is told of a kick, ban or mute. */
#pragma once

#include <stdint.h>

#define REASON_SIZE 121

/* The last second of the year 9999. */
#define SANCTION_END_MAX ((int64_t)253402300799)

typedef struct SanctionTerms {
    int64_t until;            /* Seconds since 1970, or 0 if it has no end. */
    char reason[REASON_SIZE]; /* May be empty. */
} SanctionTerms;

typedef struct SanctionText {
    char text[REASON_SIZE + 64];
} SanctionText;

/* Ends a sentence such as "You are muted": " until 2027-01-04 12:30:00 UTC. Reason: spam", or only ".". */
SanctionText sanction_text(const SanctionTerms *sanction);
