/* The things worth a sign on the map, as they were when the party was last near them. */
#pragma once

#include "client/core/view.h"

#define LANDMARKS_MAX 256

typedef struct Landmark {
    EntityId id;
    ThingKind kind;
    Position position;
} Landmark;

/* All zero is empty. */
typedef struct Landmarks {
    size_t count;
    Landmark marks[LANDMARKS_MAX];
} Landmarks;

typedef struct Explored Explored;

/* Notes what lies in explored cells, and forgets what has gone. When it is full, the oldest goes. */
void landmarks_update(Landmarks *landmarks, const View *view, const Explored *explored);
