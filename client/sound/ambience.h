/* The maze's own sound: wind and drips near the top, giving way to a drone, creaks and rumbles below. */
#pragma once

#include "client/sound/voices.h"

#define AMBIENCE_LEAST_REVERB_SECONDS 1.1F

/* All zero will do. */
typedef struct Ambience {
    Random random;
    Tick next_noise;
} Ambience;

void ambience_update(Ambience *ambience, const View *view, Voices *voices);
