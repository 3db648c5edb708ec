/* The ring of stone corridors: eight delay lines that feed each other. */
#pragma once

#include "client/sound/block.h"

#define REVERB_LINES 8
#define REVERB_LINE_FRAMES 4096

/* All zero is silent. */
typedef struct Reverb {
    float lines[REVERB_LINES][REVERB_LINE_FRAMES];
    float dulled[REVERB_LINES];
    float bass;
    uint32_t cursor;
} Reverb;

/* Adds to `out`. The ring falls by 60 dB in `seconds`. */
void reverb_render(Reverb *reverb, float seconds, const float in[BLOCK_FRAMES], Block *out);
