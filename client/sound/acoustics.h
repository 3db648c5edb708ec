/* How sound travels from a place to the listener: straight, through walls, or round corners. */
#pragma once

#include "client/sound/cues.h"
#include "client/sound/ears.h"
#include "common/world/path_search.h"

typedef struct Acoustics {
    Terrain terrain; /* Good only until the frame's update ends. */
    Position listener;
    Offset facing;
    PathSearch *ways; /* Outward from the listener. */
    Cell ways_origin;
    Tick ways_tick;
    float daze; /* The least muffling, for a hero who is down. */
} Acoustics;

Acoustics acoustics_create(void);
void acoustics_destroy(Acoustics *acoustics);

void acoustics_update(Acoustics *acoustics, const View *view);

/* The gain with no walls in the way: a cheap upper bound. */
float acoustics_open_gain(const Acoustics *acoustics, const Recipe *recipe, Position source);

Bearing acoustics_bearing(const Acoustics *acoustics, const Recipe *recipe, Position source);
