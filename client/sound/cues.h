/* Every sound that the game can play, each as a patch for the synthesiser. */
#pragma once

#define CUE_LAYERS 4

/* Of a sound that comes just before harm. */
#define WARNING_PRIORITY 12

typedef enum Waveform {
    WAVE_TONE,    /* A sine. */
    WAVE_BELL,    /* A sine with clashing overtones that die away first. */
    WAVE_REED,    /* A sawtooth through one resonance: a throat, a hinge or a horn. */
    WAVE_NOISE,   /* A band of noise around the pitch. */
    WAVE_CRACKLE, /* Random pops that ring at the pitch: a fire, a chain or a gurgle. */
} Waveform;

/* Times are in seconds. */
typedef struct SynthLayer {
    Waveform wave;
    float level;
    float hz, end_hz;
    float start, attack, decay; /* With no decay, it lasts for as long as it is held. */
    float q;                    /* How narrow the band or resonance is. */
    float formant_hz;           /* A reed's resonance. */
    float flutter_hz;           /* Makes the level tremble. */
    float pops_hz;              /* How often a crackle pops, on average. */
} SynthLayer;

/* A random drift that all of a cue's layers share. Amounts are from 0 to 1. */
typedef struct Modulation {
    float hz;
    float pitch, vowel, level;
} Modulation;

typedef struct SynthPatch {
    SynthLayer layers[CUE_LAYERS];
    Modulation modulation;
    float range;         /* In cells: where it has faded to nothing. 0 for a sound with no place. */
    float priority;      /* Weighs its loudness when voices are scarce. */
    float send;          /* How much goes to the reverb. */
    float variety;       /* How far the pitch differs from one playing to the next. */
    float carry;         /* From 0 to 1: how much less than usual walls and distance take from it. */
    const char *caption; /* For a sound that warns or guides. A leading * stands for whatever makes it. */
} SynthPatch;

typedef enum Cue {
    CUE_NONE,
#define CUE(name, ...) CUE_##name,
#include "client/sound/cues.def"
    CUE_COUNT,
} Cue;

const SynthPatch *cue_patch(Cue cue);

/* Infinite for a cue that is held. */
float cue_seconds(Cue cue);
