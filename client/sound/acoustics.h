/* How sound travels from a place to the listener: straight, through walls, or round corners. */
#pragma once

#include "client/sound/cues.h"
#include "client/sound/spatializer.h"
#include "common/world/path_search.h"

/* Paths round corners are followed this many cells out. */
#define PATH_MARGIN 8

typedef struct Acoustics {
    Terrain terrain; /* Good only until the frame's update ends. */
    Position listener;
    Offset facing;
    PathSearch *paths; /* Outward from the listener. The owner makes it, 2 * PATH_MARGIN + 1 cells wide. */
    Cell paths_origin;
    Tick paths_tick;
    float least_muffle; /* The least muffling, for a hero who is down. */
} Acoustics;

void acoustics_update(Acoustics *acoustics, const View *view);

/* The gain with no walls in the way: a cheap upper bound. */
float acoustics_open_gain(const Acoustics *acoustics, const SynthPatch *patch, Position source);

SpatialParams acoustics_locate(const Acoustics *acoustics, const SynthPatch *patch, Position source);
