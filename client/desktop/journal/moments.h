/* Which events a chronicle tells of, and in what words. */
#pragma once

#include "client/desktop/draw/palette.h"
#include "common/protocol/server_message.h"

typedef struct MomentWords {
    char text[2 * NAME_SIZE + 64];
    Colour colour;
} MomentWords;

/* 0 for one that is not told of. When a depth has too many, the lightest is left out. */
int moment_weight(EventKind kind, ThingKind thing);

/* Whether it happened to one hero, and so where they stood. */
bool moment_is_personal(EventKind kind, ThingKind thing);

MomentWords moment_words(EventKind kind, ThingKind thing, const char *name);
