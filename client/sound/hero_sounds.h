/* The sounds of the hero whose eyes the view looks through. */
#pragma once

#include "client/sound/voices.h"

/* What the last view showed. */
typedef struct HeroSounds {
    float shot_age;
    int stride, reload_stage;
    Tick hurt_tick;
    Tick next_cry, next_beat;
} HeroSounds;

/* Takes note of a view, so that nothing which came before it is heard. */
HeroSounds hero_sounds_start(const View *view);

void hero_sounds_update(HeroSounds *hero, const View *view, Voices *voices);
