/* What a stratum adds to a sector's plain maze: halls, galleries, pillars and hazards. None of it closes a
 * way. */
#pragma once

#include "common/world/sector_walls.h"

/* Takes walls away. It comes before the sector's cells are connected. */
void sector_features_carve(SectorWalls *walls, MazeDesc desc, Cell sector);

/* Comes last. `ring` is the vault with the road round it, and is empty if there is none. */
void sector_features_furnish(SectorWalls *walls, MazeDesc desc, Cell sector, Area ring);
