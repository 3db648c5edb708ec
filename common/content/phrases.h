/* The phrases of the quick-chat wheel. Each travels as a line of chat, so mutes and limits hold for it, and
 * typing one does the same as choosing it. */
#pragma once

#include "common/content/modes.h"

typedef enum Ask { ASK_NOTHING, ASK_FOLLOW, ASK_GO, ASK_WAIT, ASK_COME, ASK_DARK, ASK_LIGHT, ASK_OIL } Ask;

typedef struct Phrase {
    const char *words;
    Ask ask;             /* Of companions. */
    const char *answer;  /* Of a companion who does it. */
    const char *instead; /* If the phrase is about torches: what is said where they never run out. */
    bool marks;          /* The place aimed at. */
} Phrase;

enum {
#define PHRASE(id, ...) PHRASE_##id,
#include "common/content/phrases.def"
    PHRASE_COUNT
};

Phrase phrase_at(const Rules *rules, unsigned place);

/* The one that a line says, in any case. It asks nothing if there is none. */
Phrase phrase_of_line(const Rules *rules, const char *line);
