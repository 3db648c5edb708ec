/* The last stage of the mix: reverb, then a limiter, then the volume. */
#pragma once

#include "client/sound/block.h"

#define REVERB_LINES 8
#define REVERB_LINE_FRAMES 4096

/* A feedback delay network: eight delay lines that feed each other. */
typedef struct Reverb {
    float lines[REVERB_LINES][REVERB_LINE_FRAMES];
    float dulled[REVERB_LINES];
    float bass;
    uint32_t cursor;
} Reverb;

/* Keeps peaks below full scale without distorting them, by looking one block ahead. */
typedef struct Limiter {
    AudioBlock waiting;
    float waiting_cut; /* The share of its level that the waiting block must lose. */
    float cut;
} Limiter;

/* All zero is silent. */
typedef struct MasterBus {
    Reverb reverb;
    Limiter limiter;
    float gain;
} MasterBus;

/* Adds the reverb of `send`, which falls by 60 dB in `reverb_seconds`, and ramps the volume to `gain`. What
 * comes out is one block late. */
void master_bus_render(MasterBus *bus, float reverb_seconds, float gain, const float send[BLOCK_FRAMES],
                       AudioBlock *block);
