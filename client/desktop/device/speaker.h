/* Plays a Sound on the default device, or on nothing if there is none. */
#pragma once

#include "client/sound/sound.h"

#include <SDL.h>

typedef struct Speaker {
    Sound *sound;
    SDL_AudioDeviceID device; /* 0 plays in silence. */
    bool is_running;
} Speaker;

/* Can be slow, so it is left until something is on the screen. */
bool speaker_open(Speaker *speaker, Problem *problem);
void speaker_close(Speaker *speaker);

/* A stopped speaker mixes nothing. */
void speaker_run(Speaker *speaker, bool is_running);
