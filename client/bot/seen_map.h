/* The cells of one depth that a bot's party has had sight of. It knows the walls of those, and no others. */
#pragma once

#include "client/core/view.h"

/* The map wraps at this many cells, which is more than a depth's journey spans. */
#define SEEN_MAP_SIDE 128

/* How far eyes that have adjusted make things out with no light at all. */
#define DARK_SIGHT CELLS(1.5)

/* Where somebody last looked round from, and by how much light. */
typedef struct Lookout {
    Cell cell;
    Fixed reach;
} Lookout;

/* All zero has seen nothing. */
typedef struct SeenMap {
    uint64_t rows[SEEN_MAP_SIDE][SEEN_MAP_SIDE / 64];
    Lookout lookouts[PLAYER_COLOUR_COUNT];
} SeenMap;

static inline bool seen_map_has(const SeenMap *map, Cell cell) {
    return map->rows[cell.y % SEEN_MAP_SIDE][cell.x % SEEN_MAP_SIDE / 64] >> cell.x % 64 & 1;
}

/* Adds what the viewer and their squad mates can see from where they stand. */
void seen_map_update(SeenMap *map, const View *view);
