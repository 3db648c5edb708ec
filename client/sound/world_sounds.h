/* The sounds of ghosts, hunters, other players, fixtures and doors, found by comparing one view with the
 * last. */
#pragma once

#include "client/sound/voices.h"

/* The sectors within earshot: two each way. */
#define SECTORS_HEARD 4

/* How things last looked. Of a ghost, only the id and the pose are kept. */
typedef struct LastSeen {
    size_t count;
    ViewEntity things[MAX(VIEW_ENTITIES_MAX, GHOSTS_NEAR_MAX)];
} LastSeen;

/* All zero remembers nothing. What is first seen makes no sound for what it did before. */
typedef struct WorldSounds {
    LastSeen things, ghosts;
    VaultDoors doors[SECTORS_HEARD];
} WorldSounds;

void world_sounds_update(WorldSounds *world, const View *view, Voices *voices);
