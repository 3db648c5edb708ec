/* Finds a place from which a ghost of some kind can be seen, for staging. */
#pragma once

#include "server/game/core/state.h"

#define MEETING_CELLS_MAX 4

typedef struct Meeting {
    Ghost ghost;
    Position place; /* The middle of a cell, outside any vault. */
    Angle heading;
} Meeting;

/* The ghost is about `cells` from the place, and stays in sight of it for the next few seconds. It searches
 * eastward from `near`, for a bounded distance. */
bool meeting_find(const Game *game, Position near, ThingKind kind, int cells, Meeting *meeting);
