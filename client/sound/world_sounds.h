/* The ghosts, things and doors round the viewer. */
#pragma once

#include "client/sound/voice_pool.h"

/* The sectors within earshot: two each way. */
#define SECTORS_HEARD 4

/* How things last looked. Of a ghost, only the id and the pose are kept. */
typedef struct LastSeen {
    size_t count;
    ViewEntity things[MAX(VIEW_ENTITIES_MAX, GHOSTS_NEAR_MAX)];
} LastSeen;

/* What is first seen makes no sound for what it did before. All zero has seen nothing. */
typedef struct WorldSounds {
    LastSeen things, ghosts;
    VaultDoors doors[SECTORS_HEARD];
} WorldSounds;

void world_sounds_update(WorldSounds *world, const View *view, VoicePool *pool);
