/* Plays one patch, in mono. Its layers run side by side, one in each lane of a vector. */
#pragma once

#include "client/sound/block.h"
#include "client/sound/cues.h"

typedef float Lanes __attribute__((vector_size(CUE_LAYERS * sizeof(float))));
typedef uint32_t LaneBits __attribute__((vector_size(sizeof(Lanes))));

/* Moves smoothly from one random value to the next. */
typedef struct SmoothNoise {
    float from, to, share;
} SmoothNoise;

typedef struct Synth {
    const SynthPatch *patch;
    Random random;
    float age; /* In seconds. Stands still once a held sound has fully begun. */
    SmoothNoise pitch, vowel, loudness;
    LaneBits phase, overtone_phase, flutter_phase, noise;
    Lanes band, low; /* The resonant filter's state. */
    Lanes level;
} Synth;

Synth synth_start(Cue cue, uint64_t seed);

/* `pitch` scales every frequency. */
void synth_render(Synth *synth, float pitch, float out[BLOCK_FRAMES]);
