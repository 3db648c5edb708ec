/* Plays a Sound on the default device. While there is none it plays in silence, and keeps looking for one. */
#pragma once

#include "client/sound/sound.h"
#include "common/os/clock.h"
#include "common/os/task.h"

#include <SDL.h>

typedef struct Speaker {
    Sound *sound;
    SDL_AudioDeviceID device; /* 0 plays in silence. */
    bool is_running;
    const char *drivers; /* Those that a search may use. */
    Task *search;
    Micros next_search, search_period; /* The period is 0 until the speaker has been opened. */
} Speaker;

/* Can be slow, so it is left until something is on the screen. */
bool speaker_open(Speaker *speaker, Problem *problem);
void speaker_close(Speaker *speaker);

/* For every step. A stopped speaker mixes nothing, and looks for no device. */
void speaker_run(Speaker *speaker, bool is_running, Micros now);
