/* Shares the mixer's few voices among everything that wants to be heard. The loud and the urgent win. */
#pragma once

#include "client/sound/acoustics.h"
#include "client/sound/mixer.h"

/* A request to be heard. A gain or pitch left at 0 means 1. */
typedef struct Note {
    Cue cue;
    float gain, pitch;
    Position place; /* At depth 0, it has no place in the world, */
    float right;    /* and comes from this direction wherever the listener turns. */
    uint64_t owner; /* Tells held notes of one cue apart. */
} Note;

typedef struct Claim {
    Note note;
    double start;  /* On the mixer's clock. */
    float seconds; /* Infinite if held. */
    bool renewed;
    bool outlasts_world;
} Claim;

typedef struct Voices {
    Acoustics acoustics;
    NoteList score;
    Claim claims[VOICE_COUNT];
    double now; /* The mixer's clock. */
    uint32_t serial;
} Voices;

/* Between these two, notes may have a place. Held notes that were not played again in between are let go. */
void voices_begin_frame(Voices *voices, const View *view);
void voices_end_frame(Voices *voices);

/* Starts a note, or keeps a held one going. */
void voices_play(Voices *voices, Note note);

/* Plays a cue that voices_hush leaves alone. */
void voices_announce(Voices *voices, Cue cue, float gain);

void voices_hush(Voices *voices);
