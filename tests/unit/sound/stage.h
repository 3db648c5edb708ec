/* Staged views in a real maze, and what is heard of them. The listener starts by facing east. */
#pragma once

#include "client/sound/sound.h"

#define TICK_FRAMES (SOUND_RATE / TICKS_PER_SECOND)

typedef struct Stage {
    Sound *sound;
    View view;
    DepthPlan plan; /* The view's, in an expedition. */
    bool is_paused;
    float samples[2 * TICK_FRAMES]; /* Of the last tick. */
} Stage;

/* In dB from full scale. */
typedef struct Levels {
    float left, right, both, peak;
    float treble;   /* Of the differences between neighbouring samples. */
    float sharpest; /* The greatest change in those differences. */
} Levels;

/* With open floor all round, or with `walled` one wall, and no way round it, just to the east. */
Stage *stage_create(bool walled);

/* The same, in a depth of an expedition, with a full torch. Its gate needs the keeper, so no bell rings. */
Stage *stage_create_expedition(bool walled);
void stage_destroy(Stage *stage);

/* Places are in cells from the listener. */
Cell stage_cell(const Stage *stage, int east, int south);
ViewEntity *stage_add(Stage *stage, ThingKind kind, int east, int south);
void stage_add_swelling_ghost(Stage *stage, int east, int south);

/* Makes the gate need one more cold beacon, or the ember of a shrine. */
void stage_add_task(Stage *stage, GateDemand demand, int east, int south);

/* 64 players who run and fire without pause. */
void stage_add_crowd(Stage *stage);

/* Moves everything on by a tick, updates the sound and fills `samples`. */
void stage_step(Stage *stage);

Levels stage_listen(Stage *stage, int ticks);

/* Plays both, and measures what is left when the sound of `other` is taken from that of `stage`. */
Levels stage_listen_beside(Stage *stage, Stage *other, int ticks);
