/* One tick's visible things as entities, made once for all viewers. */
#pragma once

#include "server/game/visible.h"

typedef struct Shelf {
    Entity *entities;
    size_t capacity;
    Grid grid; /* Indexes `entities`. */
} Shelf;

/* With this many players, they are also put in a grid of small squares, for searches within a crowd. */
#define CROWD_SIZE 128
#define CROWD_GRID_SIDE 2

/* All zero is empty. */
typedef struct Catalogue {
    Shelf shelves[VISIBLE_LIST_COUNT];
    Grid crowd;         /* Indexes the players too, or is empty. */
    GridMatch *matches; /* Room to search any one shelf. */
    size_t match_capacity;
} Catalogue;

void catalogue_update(Catalogue *catalogue, const Game *game);
void catalogue_free(Catalogue *catalogue);
