/* Plays a script against a server, one line after another. */
#pragma once

#include "client/bots/script.h"
#include "client/bots/venue.h"

#include <stdio.h>

typedef struct DirectorDesc {
    const Script *script; /* Borrowed. */
    Venue venue;
    const char *party; /* For a join that names none. Borrowed. */
    uint64_t seed;
    FILE *transcript; /* Gets each line as it is met. */
} DirectorDesc;

typedef struct Director Director;

Director *director_create(const DirectorDesc *desc);

/* Whoever is still there leaves. */
void director_destroy(Director *director, Micros now);

/* Returns when to call again, or NEVER once the script has ended or failed. */
Micros director_step(Director *director, Micros now);

/* Whether every line was met. If not, names the one that was not, and why. */
bool director_outcome(const Director *director, Problem *problem);
