/* The sounds that follow from comparing one view with the last. */
#pragma once

#include "client/sound/ambience.h"
#include "client/sound/hall_sounds.h"
#include "client/sound/hero_sounds.h"
#include "client/sound/journey_sounds.h"
#include "client/sound/world_sounds.h"

/* All zero has seen nothing. */
typedef struct ViewSounds {
    bool has_view;
    uint32_t arrivals;
    Tick tick; /* The latest shown since the last jump. */
    Ambience ambience;
    HeroSounds hero;
    HallSounds hall;
    JourneySounds journey;
    WorldSounds world;
} ViewSounds;

/* A NULL view fades them all out. */
void view_sounds_update(ViewSounds *sounds, const View *view, VoicePool *pool);
