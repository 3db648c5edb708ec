/* The endless maze. Nothing is stored but a bounded cache, so a Maze belongs to one thread. */
#pragma once

#include "common/content/strata.h"
#include "common/world/vault_layout.h"

/* Walls are centred on the lines between cells and reach this far to each side. */
#define WALL_HALF_THICKNESS (FIXED_ONE / 16)

/* The picture is black from here on, and clients are told of nothing much further. */
#define VIEW_DISTANCE (16 * FIXED_ONE)

/* Enough cache for one viewer. */
#define MAZE_VIEWER_SECTORS 16

typedef enum Edge { EDGE_OPEN, EDGE_WALL, EDGE_DOOR } Edge;

typedef struct Maze Maze;

/* The cache holds at least `cached_sectors`, at under 3 KiB each. */
Maze *maze_create(MazeDesc desc, uint32_t cached_sectors);
void maze_destroy(Maze *maze);

MazeDesc maze_desc(const Maze *maze);

Edge maze_edge(Maze *maze, Cell cell, Side side);

/* A post stands on a cell's north-west corner if any wall or door ends there, or if a pillar does. */
bool maze_has_post(Maze *maze, Cell cell);

Stratum maze_stratum(const Maze *maze, Depth depth);

/* Whether the stratum's hazard is in a cell. See hazard.h. */
bool maze_has_hazard(Maze *maze, Cell cell);

/* A bit for that cell, lowest, and for each one east of it in its sector. */
uint32_t maze_hazards_eastward(Maze *maze, Cell cell);

/* The vault in a cell's sector, or NULL. Valid until the next call on this maze. */
const VaultLayout *maze_vault(Maze *maze, Cell cell);

/* Whether a cell is in a room of a vault. */
bool maze_in_vault(Maze *maze, Cell cell);

/* Random bits that are the same across a region, a ragged patch about 16 cells wide. They choose its look. */
uint32_t maze_region(const Maze *maze, Cell cell);
