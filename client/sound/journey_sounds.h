/* The viewer's torch and hands, and their party's leaving camp. A game with no camps has none of these. */
#pragma once

#include "client/sound/voice_pool.h"

/* What the last view showed. */
typedef struct JourneySounds {
    Journey journey;
    bool is_shuttered;
} JourneySounds;

JourneySounds journey_sounds_start(const View *view);
void journey_sounds_update(JourneySounds *last, const View *view, VoicePool *pool);
