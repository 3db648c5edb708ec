/* What a warden's hall adds: warnings as threats appear, the beat, and the ending's tune. */
#pragma once

#include "client/sound/voice_pool.h"

typedef struct HallSounds {
    EntityId newest_threat;
    int ending_ticks; /* That have been played. */
    bool was_exposed;
} HallSounds;

HallSounds hall_sounds_start(const View *view);

/* `elapsed` ticks have passed since the last view. */
void hall_sounds_update(HallSounds *last, const View *view, Tick elapsed, VoicePool *pool);
