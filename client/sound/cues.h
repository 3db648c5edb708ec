/* Every sound that the game can play, each as a patch for the synthesiser. */
#pragma once

#define CUE_LAYERS 4

typedef enum Waveform {
    WAVE_TONE,  /* A sine. */
    WAVE_BELL,  /* A sine with clashing overtones that die away first. */
    WAVE_REED,  /* A sawtooth through one resonance: a throat, a hinge or a horn. */
    WAVE_NOISE, /* A band of noise around the pitch. */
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
} SynthLayer;

/* A random drift that all of a cue's layers share. Amounts are from 0 to 1. */
typedef struct Modulation {
    float hz;
    float pitch, vowel, level;
} Modulation;

typedef struct SynthPatch {
    SynthLayer layers[CUE_LAYERS];
    Modulation modulation;
    float range;    /* In cells: where it has faded to nothing. 0 for a sound with no place. */
    float priority; /* Weighs its loudness when voices are scarce. */
    float send;     /* How much goes to the reverb. */
    float variety;  /* How far the pitch differs from one playing to the next. */
} SynthPatch;

typedef enum Cue {
    CUE_NONE,

    CUE_GHOST_MOAN,
    CUE_GHOST_SWELL,
    CUE_GHOST_BURST,
    CUE_GHOST_BANISHED,
    CUE_HUNTER_MUTTER,
    CUE_HUNTER_SNORE,
    CUE_HUNTER_STEP,
    CUE_HUNTER_ALERT,
    CUE_HUNTER_WIND_UP,
    CUE_HUNTER_STRIKE,
    CUE_HUNTER_PAIN,
    CUE_HUNTER_DEATH,
    CUE_GUARD_WAKING,

    CUE_STEP,
    CUE_SHOT,
    CUE_RICOCHET,
    CUE_EMPTY,
    CUE_RELOAD_OPEN,
    CUE_RELOAD_FEED,
    CUE_RELOAD_SHUT,
    CUE_HIT,
    CUE_HURT,
    CUE_CHILL,
    CUE_HEARTBEAT,

    CUE_DOOR,
    CUE_WATER,
    CUE_DRAUGHT,
    CUE_DRONE,
    CUE_WIND,
    CUE_DRIP,
    CUE_CREAK,
    CUE_RUMBLE,

    CUE_JOINED,
    CUE_LEFT,
    CUE_KILL,
    CUE_BANISH,
    CUE_LEVEL,
    CUE_FALL,
    CUE_MATE_FALL,
    CUE_REVIVAL,
    CUE_GAME_OVER,
    CUE_MATE_DEATH,
    CUE_ARRIVAL,
    CUE_POTION,
    CUE_SPRING,
    CUE_KEY,
    CUE_CHEST,
    CUE_TRAP_NOTICED,
    CUE_TRAP_DISARMED,
    CUE_TRAP_SPRUNG,
    CUE_DESCENT,
    CUE_MARK,

    CUE_MENU_MOVE,
    CUE_MENU_ACCEPT,
    CUE_MENU_BACK,
    CUE_MENU_REFUSE,
    CUE_CHAT,
    CUE_COUNT,
} Cue;

const SynthPatch *cue_patch(Cue cue);

/* Infinite for a cue that is held. */
float cue_seconds(Cue cue);
