/* Staged views in a real maze, and what is heard of them. The listener starts by facing east. */
#pragma once

#include "client/sound/sound.h"

#define TICK_FRAMES (SOUND_RATE / TICKS_PER_SECOND)

typedef struct Stage {
    Sound *sound;
    View view;
    bool is_paused;
    float samples[2 * TICK_FRAMES]; /* Of the last tick. */
} Stage;

/* In dB from full scale. */
typedef struct Levels {
    float left, right, both, peak;
    float treble; /* Of the differences between neighbouring samples. */
} Levels;

/* With open floor all round, or with `walled` one wall, and no way round it, just to the east. */
Stage *stage_create(bool walled);
void stage_destroy(Stage *stage);

/* Places are in cells from the listener. */
ViewEntity *stage_add(Stage *stage, ThingKind kind, int east, int south);
void stage_add_swelling_ghost(Stage *stage, int east, int south);

/* 64 players who run and fire without pause. */
void stage_add_crowd(Stage *stage);

/* Moves everything on by a tick, updates the sound and fills `samples`. */
void stage_step(Stage *stage);

Levels stage_listen(Stage *stage, int ticks);
