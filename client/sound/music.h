/* Plays the score on the audio thread, whose clock keeps the beat steady whatever the frame rate. */
#pragma once

#include "client/sound/score.h"
#include "client/sound/synth.h"

#define MUSIC_VOICES 20

typedef struct Mood {
    MusicTheme theme;
    int key; /* In semitones from D. */
    float danger;
    /* Where players time themselves by a beat, the music keeps to it. Both are 0 elsewhere. */
    float beat_seconds, seconds_into_beat;
} Mood;

typedef struct MusicParams {
    Mood mood;
    float gain;
} MusicParams;

typedef struct MusicVoice {
    Synth synth;
    float pitch, gain, right;
    float seconds_left;
} MusicVoice;

/* All zero is silent. */
typedef struct Music {
    Mood mood; /* Follows the wanted one. Its theme and key change only once it has faded out. */
    float gain;
    uint32_t step, themes_begun;
    float seconds_to_step;
    MusicVoice voices[MUSIC_VOICES];
} Music;

/* Adds to `out` and `send`. Returns whether it sounded. */
bool music_render(Music *music, MusicParams wanted, AudioBlock *out, float send[BLOCK_FRAMES]);
