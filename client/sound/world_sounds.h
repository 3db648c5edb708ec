/* The sounds of ghosts, hunters, other players, fixtures and doors, found by comparing one view with the
 * last. */
#pragma once

#include "client/sound/voices.h"

/* The sectors within earshot: two each way. */
#define SECTORS_HEARD 4

/* How one thing or ghost last looked. */
typedef struct Trace {
    uint64_t key;
    int pose; /* A Pose or a GhostPhase. */
    int stride;
    float hurt_age, shot_age;
} Trace;

typedef struct Traces {
    size_t count;
    Trace traces[MAX(TRACKS_MAX, GHOSTS_NEAR_MAX)];
} Traces;

/* All zero remembers nothing. What is first seen makes no sound for what it did before. */
typedef struct WorldSounds {
    Traces things, ghosts;
    VaultDoors doors[SECTORS_HEARD];
} WorldSounds;

void world_sounds_update(WorldSounds *world, const View *view, Voices *voices);
