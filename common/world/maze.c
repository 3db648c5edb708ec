#include "common/world/maze.h"
#include "common/world/hall.h"

#include "common/world/sector_walls.h"

#include <stdlib.h>

#define WAYS 4
#define REGION_SPACING 16

/* A set-associative cache. The keys lie apart from the walls, so that a look-up touches little memory. */
typedef struct CacheKey {
    Cell sector;
    uint32_t last_used;
} CacheKey;

struct Maze {
    MazeDesc desc;
    Cell recent_sector;
    const SectorWalls *recent;
    uint32_t set_mask;
    uint32_t uses;
    CacheKey *keys;
    SectorWalls **walls; /* Allocated on first use. */
};

Maze *maze_create(MazeDesc desc, uint32_t cached_sectors) {
    uint32_t sets = 4;
    while (sets * WAYS < cached_sectors) {
        sets *= 2;
    }
    Maze *maze = allocate(1, sizeof *maze);
    *maze = (Maze){.desc = desc,
                   .recent_sector = {.x = 1}, /* No sector has this name. */
                   .set_mask = sets - 1,
                   .keys = allocate(sets * WAYS, sizeof(CacheKey)),
                   .walls = allocate(sets * WAYS, sizeof(SectorWalls *))};
    return maze;
}

void maze_destroy(Maze *maze) {
    if (!maze) {
        return;
    }
    for (uint32_t i = 0; i < (maze->set_mask + 1) * WAYS; i++) {
        free(maze->walls[i]);
    }
    free(maze->walls);
    free(maze->keys);
    free(maze);
}

MazeDesc maze_desc(const Maze *maze) {
    return maze->desc;
}

/* The low two bits come from the sector's parity, so any 4 by 4 sectors fit the smallest cache together. */
static uint32_t set_of(const Maze *maze, Cell sector) {
    uint32_t x = sector.x / SECTOR_SIZE;
    uint32_t y = sector.y / SECTOR_SIZE;
    uint32_t spread = (x * 0x9e3779b1U + y * 0x85ebca77U + sector.depth * 0xc2b2ae3dU) >> 16;
    return (spread << 2 | (x & 1) << 1 | (y & 1)) & maze->set_mask;
}

static __attribute__((noinline)) const SectorWalls *fetch_sector(Maze *maze, Cell sector) {
    uint32_t first = set_of(maze, sector) * WAYS;
    uint32_t place = first;
    bool found = false;
    for (uint32_t i = first; i < first + WAYS && !found; i++) {
        found = maze->walls[i] && cell_equal(maze->keys[i].sector, sector);
        if (found || maze->uses - maze->keys[i].last_used > maze->uses - maze->keys[place].last_used) {
            place = i;
        }
    }
    if (!found) {
        if (!maze->walls[place]) {
            maze->walls[place] = allocate(1, sizeof(SectorWalls));
        }
        if (hall_holds(cell_corner(sector))) {
            hall_build(maze->walls[place], sector);
        } else {
            sector_walls_generate(maze->walls[place], maze->desc, sector);
        }
    }
    maze->keys[place] = (CacheKey){sector, ++maze->uses};
    maze->recent_sector = sector;
    maze->recent = maze->walls[place];
    return maze->recent;
}

static inline const SectorWalls *walls_around(Maze *maze, Cell cell) {
    Cell sector = sector_of(cell);
    return cell_equal(sector, maze->recent_sector) ? maze->recent : fetch_sector(maze, sector);
}

Edge maze_edge(Maze *maze, Cell cell, Side side) {
    Cell owner = cell_shift(cell, side == SIDE_EAST, side == SIDE_SOUTH);
    bool north = side == SIDE_NORTH || side == SIDE_SOUTH;
    return walls_around(maze, owner)->edges[north][owner.y % SECTOR_SIZE][owner.x % SECTOR_SIZE];
}

static bool has_bit(const uint32_t rows[SECTOR_SIZE], Cell cell) {
    return rows[cell.y % SECTOR_SIZE] >> cell.x % SECTOR_SIZE & 1;
}

bool maze_has_post(Maze *maze, Cell cell) {
    return maze_edge(maze, cell, SIDE_WEST) != EDGE_OPEN || maze_edge(maze, cell, SIDE_NORTH) != EDGE_OPEN ||
           maze_edge(maze, cell_beside(cell, SIDE_NORTH), SIDE_WEST) != EDGE_OPEN ||
           maze_edge(maze, cell_beside(cell, SIDE_WEST), SIDE_NORTH) != EDGE_OPEN ||
           (maze->desc.stratum_depths > 0 && has_bit(walls_around(maze, cell)->pillars, cell));
}

Stratum maze_stratum(const Maze *maze, Depth depth) {
    return stratum_of_depth(maze->desc.stratum_depths, depth);
}

bool maze_has_hazard(Maze *maze, Cell cell) {
    return has_bit(walls_around(maze, cell)->hazards, cell);
}

uint32_t maze_hazards_eastward(Maze *maze, Cell cell) {
    return walls_around(maze, cell)->hazards[cell.y % SECTOR_SIZE] >> cell.x % SECTOR_SIZE;
}

const VaultLayout *maze_vault(Maze *maze, Cell cell) {
    const SectorWalls *walls = walls_around(maze, cell);
    return walls->has_vault ? &walls->vault : NULL;
}

bool maze_in_vault(Maze *maze, Cell cell) {
    const VaultLayout *vault = maze_vault(maze, cell);
    return vault && vault_room_at(vault, cell) >= 0;
}

/* Each square of a grid holds one random point, and a cell belongs to the nearest of the four around it. */
uint32_t maze_region(const Maze *maze, Cell cell) {
    Cell shifted = cell_shift(cell, -REGION_SPACING / 2, -REGION_SPACING / 2);
    Cell first = {shifted.x & ~(REGION_SPACING - 1U), shifted.y & ~(REGION_SPACING - 1U), cell.depth};
    int32_t nearest = INT32_MAX;
    uint32_t region = 0;
    for (int i = 0; i < 4; i++) {
        Cell square = cell_shift(first, i % 2 * REGION_SPACING, i / 2 * REGION_SPACING);
        uint64_t hash = place_hash(maze->desc.seed, PURPOSE_REGION, square);
        int32_t dx =
            (int32_t)(square.x - cell.x) + REGION_SPACING / 4 + (int32_t)(hash % (REGION_SPACING / 2));
        int32_t dy =
            (int32_t)(square.y - cell.y) + REGION_SPACING / 4 + (int32_t)((hash >> 8) % (REGION_SPACING / 2));
        if (dx * dx + dy * dy < nearest) {
            nearest = dx * dx + dy * dy;
            region = (uint32_t)(hash >> 32);
        }
    }
    return region;
}
