/* A View holds whatever is near, walls or no walls. In the dark a bot goes only by what light and sound
 * reveal. */
#pragma once

#include "client/core/view.h"

/* Within this, an enemy that is awake is heard, even from behind or through a wall. */
#define EARSHOT (4 * FIXED_ONE)

#define THINGS_REMEMBERED 48

/* The things that lie still and have been seen. All zero is none. */
typedef struct ThingMemory {
    EntityId ids[THINGS_REMEMBERED];
    uint8_t next;
} ThingMemory;

/* The cold beacons that can be heard, each as the middle of its patch of the maze. */
typedef struct Bells {
    size_t count;
    Cell patches[PLAN_TASKS_MAX];
} Bells;

Bells perception_bells(const View *view);

/* Takes out of the view its plan, and each thing that is not seen, heard or remembered. Ghosts glow, so they
 * stay for whoever has a line of sight to them. */
void perception_filter(View *view, ThingMemory *memory);

/* Whether there is light enough on a thing to see it by, or it glows. */
bool perception_shows(const View *view, const ViewEntity *thing);

/* Within which an enemy that is awake is heard. A bow and a bell carry further than a mutter. */
Fixed perception_earshot(const ViewEntity *thing);
