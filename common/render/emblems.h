/* Small coloured pictures that stand for things on cards and in the HUD. Any row may have one. */
#pragma once

#include "common/content/things.h"

#define EMBLEM_SIDE 12

/* Dots of one colour that lie side by side. */
typedef struct EmblemRun {
    int x, y, length;
    uint32_t colour; /* As 0xRRGGBB. */
} EmblemRun;

bool emblem_exists(ThingKind kind);

/* Moves `run`, which starts as all zero, to the next. Returns false when there are no more. */
bool emblem_next_run(ThingKind kind, EmblemRun *run);
