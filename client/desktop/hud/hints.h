/* One line of teaching at a time, each shown once, when its subject is in front of the player. */
#pragma once

#include "client/desktop/hud/hud_context.h"

#define HINT_TIME (6 * SECOND)

typedef enum Hint {
    HINT_NONE,
#define LESSON(id, ...) HINT_##id,
#include "client/desktop/hud/lessons.def"
    HINT_COUNT,
} Hint;

typedef struct KnownHints {
    bool lessons[HINT_COUNT];
    bool things[THING_KIND_COUNT];
} KnownHints;

/* All zero has taught nothing. */
typedef struct Hints {
    Hint showing;
    ThingKind subject;
    const char *subject_words;
    Micros shown_at;
    uint32_t arrivals;
    KnownHints known;
} Hints;

/* A hint counts as known once it has been shown for long enough to read. While hints are not `is_seen`, as
 * behind a menu, none is under way. */
void hints_update(Hints *hints, const View *view, bool is_seen, Micros now);
void hints_draw(const Hints *hints, const HudContext *context);
