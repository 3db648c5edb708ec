/* The sounds that follow from comparing one view with the last: the viewer's own, other things', and the
 * ambience. */
#pragma once

#include "client/sound/voice_pool.h"

#define LEAST_REVERB_SECONDS 1.1F

/* The sectors within earshot: two each way. */
#define SECTORS_HEARD 4

/* What the last view showed of the hero whose eyes it looks through. */
typedef struct HeroSounds {
    float shot_age;
    int stride, reload_stage;
    Tick hurt_tick;
    Tick next_cry, next_beat;
} HeroSounds;

/* How things last looked. Of a ghost, only the id and the pose are kept. */
typedef struct LastSeen {
    size_t count;
    ViewEntity things[MAX(VIEW_ENTITIES_MAX, GHOSTS_NEAR_MAX)];
} LastSeen;

/* What is first seen makes no sound for what it did before. */
typedef struct WorldSounds {
    LastSeen things, ghosts;
    VaultDoors doors[SECTORS_HEARD];
} WorldSounds;

/* All zero has seen nothing. */
typedef struct ViewSounds {
    bool has_view;
    uint32_t arrivals;
    Tick tick;
    HeroSounds hero;
    WorldSounds world;
    Random random;
    Tick next_noise;
} ViewSounds;

/* A NULL view fades them all out. */
void view_sounds_update(ViewSounds *sounds, const View *view, VoicePool *pool);
