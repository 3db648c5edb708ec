/* One tick's visible things as entities, made once for all viewers. */
#pragma once

#include "server/game/visible.h"

typedef struct EntityList {
    Entity *entities;
    size_t capacity;
    Grid grid; /* Indexes `entities`. */
} EntityList;

/* With this many players, they are also put in a grid of small squares, for searches within a crowd. */
#define CROWD_SIZE 128
#define CROWD_GRID_SIDE 2

/* All zero is empty. */
typedef struct EntityIndex {
    EntityList lists[VISIBLE_LIST_COUNT];
    Grid crowd;         /* Indexes the players too, or is empty. */
    GridMatch *matches; /* Room to search any one shelf. */
    size_t match_capacity;
} EntityIndex;

void entity_index_update(EntityIndex *entity_index, const Game *game);
void entity_index_free(EntityIndex *entity_index);
