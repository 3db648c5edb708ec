/* A warden's hall: one closed room, built from the map in its row. It lies a thousand million cells from any
 * start, so nobody can walk to it, and no maze that a hero can reach is changed by it. */
#pragma once

#include "common/content/things.h"
#include "common/world/sector_walls.h"

#define HALL_FIRES_MAX 8

#define HALL_SECTOR_AT 0x40001000U

typedef enum HallTile {
    TILE_ROCK = '#',
    TILE_PILLAR = 'o',
    TILE_FLOOR = '.',
    TILE_WATER = '~',
    TILE_FIRE = 'F',
    TILE_COLD_FIRE = 'f',
    TILE_WARDEN = 'W',
    TILE_WAY_IN = 'e',
} HallTile;

/* THING_NONE if the depth has none. Below the last, they come round again. */
ThingKind hall_warden(Depth depth);

/* The depth of the last warden, whose fall wins the run. */
Depth hall_last_depth(void);

/* How many times the party has met this depth's warden before. */
static inline int hall_lap(Depth depth) {
    return (depth - 1) / hall_last_depth();
}

/* Whether a place is in a hall's sector. */
static inline bool hall_holds(Position place) {
    Cell sector = sector_of(position_cell(place));
    return sector.x == HALL_SECTOR_AT && sector.y == HALL_SECTOR_AT && hall_warden(place.depth) != THING_NONE;
}

/* The rest need a depth that has a warden. Cells are counted row by row, up to HALL_SIDE squared. */
Cell hall_cell(Depth depth, int index);
HallTile hall_tile(Cell cell);

static inline bool hall_is_floor(Cell cell) {
    HallTile tile = hall_tile(cell);
    return tile != TILE_ROCK && tile != TILE_PILLAR;
}

/* The middle of the first such tile. */
Position hall_find(Depth depth, HallTile tile);

/* Where the way down opens. */
static inline Position hall_middle(Depth depth) {
    return cell_centre(hall_cell(depth, HALL_SIDE * HALL_SIDE / 2));
}

/* In place of the maze, for a sector that hall_holds. It counts as a vault of one room. */
void hall_build(SectorWalls *walls, Cell sector);
