/* What lies under every other sound: the depth, the calm of camp, the waves of pressure and the Gloam's hour.
 */
#pragma once

#include "client/sound/voice_pool.h"

#define LEAST_REVERB_SECONDS 1.1F

typedef struct Ambience {
    Random random;
    Tick next_noise, next_toll;
    float pressure; /* From 0 to 1. */
    bool is_wave;
} Ambience;

/* The note of the depth's drone, in semitones from D. */
int ambience_key(const View *view);

/* From 0 to 1: how hard the party is pressed at this moment. */
float ambience_pressure(const View *view);

/* Takes up the mood of a view that does not follow from the last. */
void ambience_jump(Ambience *ambience, const View *view);

void ambience_update(Ambience *ambience, const View *view, Tick elapsed, VoicePool *pool);
