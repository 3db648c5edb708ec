/* The feet, weapon, wounds, heart and breath of the hero whose eyes the view looks through. */
#pragma once

#include "client/sound/voice_pool.h"

/* What the last view showed. */
typedef struct HeroSounds {
    float shot_age;
    ThingKind weapon;
    int stride, reload_stage;
    bool is_winded, has_inhaled;
    Tick hurt_tick;
    Tick next_cry, next_beat, next_breath;
    int ability_ticks;
} HeroSounds;

HeroSounds hero_sounds_start(const View *view);
void hero_sounds_update(HeroSounds *hero, const View *view, VoicePool *pool);
