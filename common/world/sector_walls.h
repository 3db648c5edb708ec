/* Generates one sector's walls. The rest of the game asks through maze.h. */
#pragma once

#include "common/world/maze.h"

typedef struct SectorWalls {
    /* The Edge on each cell's west and north side, by [north][y][x]. */
    uint8_t edges[2][SECTOR_SIZE][SECTOR_SIZE];
    uint32_t pillars[SECTOR_SIZE], hazards[SECTOR_SIZE]; /* Bit x of word y, for each cell. */
    bool has_vault;
    VaultLayout vault;
} SectorWalls;

void sector_walls_generate(SectorWalls *walls, MazeDesc desc, Cell sector);

/* Takes away the walls between an area's cells. */
void sector_walls_open(SectorWalls *walls, Area area);
