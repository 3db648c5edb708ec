/* The bells that lead a party to what it needs next. They hang where the depth's plan says, so they are heard
 * from far beyond the view, and they keep the game's time, so every member and every recording hears the
 * same. */
#pragma once

#include "client/sound/voice_pool.h"

/* Each bell rings once in this time, and no two are struck together. */
#define BELL_ROUND_TICKS TICKS_FROM_MS(4500)

/* Rings whichever has come due in the `elapsed` ticks up to the view's. */
void bells_update(const View *view, Tick elapsed, VoicePool *pool);
