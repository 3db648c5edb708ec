/* What each stratum sounds like. */
#pragma once

#include "client/sound/voice_pool.h"

typedef struct Soundscape {
    Cue air;       /* Held throughout. */
    Cue noises[3]; /* One is heard from afar every few seconds. */
    Cue pulse;     /* Sounds whenever any of the stratum's hazards could begin to strike. */
    Cue step;      /* In place of a hero's usual footstep. */
    float wind;    /* Its gain. */
    float reverb_seconds;
} Soundscape;

/* NULL in a maze with no strata. */
const Soundscape *soundscape_of(const View *view);

/* What a step on the ground at a place sounds like, which on plain stone is `usual`. */
Cue soundscape_step(Maze *maze, Position place, Cue usual);

/* Plays the air, and the pulse if one fell in the last `elapsed` ticks. */
void soundscape_play(const Soundscape *soundscape, const View *view, Tick elapsed, VoicePool *pool);

/* Between the strokes by which a hazard can be timed. 0 where there are none. */
int soundscape_pulse_ticks(const View *view);
