/* One line of teaching at a time, each shown once, when its subject is in front of the player. */
#pragma once

#include "client/desktop/hud/hud_context.h"

#define HINT_TIME (6 * SECOND)

/* The most pressing first. */
typedef enum Hint {
    HINT_NONE,
    HINT_DANGER, /* This and HINT_ITEM give the words of a thing's row. */
    HINT_WALK,
    HINT_FIRE,
    HINT_ITEM,
    HINT_DOORS,
    HINT_COMPASS,
    HINT_PANELS,
    HINT_PARTY,
    HINT_COUNT,
} Hint;

/* All zero has taught nothing. */
typedef struct Hints {
    Hint showing;
    ThingKind subject;
    Micros shown_at;
    bool is_taught[HINT_COUNT];
    bool is_known[THING_KIND_COUNT];
} Hints;

void hints_update(Hints *hints, const View *view, Micros now);
void hints_draw(const Hints *hints, const HudContext *context);
