/* The maze behind the menus: a torch-bearer in a long corridor, with a ghost drifting beyond. */
#pragma once

#include "common/os/clock.h"
#include "common/render/scene.h"

/* All zero has no maze yet. */
typedef struct Backdrop {
    Maze *maze; /* For the owner to destroy. */
    Cell stand;
    Micros age; /* How long it has been in motion. */
} Backdrop;

void backdrop_compose(Backdrop *backdrop, Scene *scene);
