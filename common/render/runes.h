/* The sign of each rune, for the model over a door and for the HUD. */
#pragma once

#include "common/render/renderer.h"

#define RUNE_STROKES_MAX 20

/* In a square from -1 to 1, with y up. */
typedef struct RuneStroke {
    float x0, y0, x1, y1;
} RuneStroke;

typedef struct RuneSign {
    const char *name, *meaning; /* As players read them. */
    uint32_t colour;            /* As 0xRRGGBB. */
    size_t stroke_count;
    RuneStroke strokes[RUNE_STROKES_MAX];
} RuneSign;

const RuneSign *rune_sign(Rune rune);

/* Paints the sign over the middle of a frame, as large as fits. */
void rune_draw(Frame frame, Rune rune, uint32_t colour);
