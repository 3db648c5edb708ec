#include "common/world/hall.h"

#include <string.h>

#define INSET ((SECTOR_SIZE - HALL_SIDE) / 2)

static const ThingKind wardens[] = {
#define THREAT(...)
#define WARDEN(id, ...) THING_##id,
#include "common/content/wardens.def"
};

Depth hall_last_depth(void) {
    return (Depth)thing_row(wardens[COUNT_OF(wardens) - 1])->warden.depth;
}

ThingKind hall_warden(Depth depth) {
    for (size_t i = 0; i < COUNT_OF(wardens); i++) {
        if (thing_row(wardens[i])->warden.depth == (depth - 1) % hall_last_depth() + 1) {
            return wardens[i];
        }
    }
    return THING_NONE;
}

static const char *map_of(Depth depth) {
    return thing_row(hall_warden(depth))->warden.hall;
}

Cell hall_cell(Depth depth, int index) {
    return cell_shift((Cell){HALL_SECTOR_AT, HALL_SECTOR_AT, depth}, INSET + index % HALL_SIDE,
                      INSET + index / HALL_SIDE);
}

HallTile hall_tile(Cell cell) {
    uint32_t x = cell.x - HALL_SECTOR_AT - INSET;
    uint32_t y = cell.y - HALL_SECTOR_AT - INSET;
    return x < HALL_SIDE && y < HALL_SIDE ? (HallTile)map_of(cell.depth)[y * HALL_SIDE + x] : TILE_ROCK;
}

Position hall_find(Depth depth, HallTile tile) {
    const char *map = map_of(depth);
    return cell_centre(hall_cell(depth, (int)(strchr(map, (int)tile) - map)));
}

void hall_build(SectorWalls *walls, Cell sector) {
    Area room = {INSET - 1, INSET - 1, HALL_SIDE + 2, HALL_SIDE + 2};
    *walls = (SectorWalls){.has_vault = true,
                           .vault = {.sector = sector, .bounds = room, .room_count = 1, .rooms = {room}}};
    for (int y = 0; y < SECTOR_SIZE; y++) {
        for (int x = 0; x < SECTOR_SIZE; x++) {
            Cell cell = cell_shift(sector, x, y);
            bool is_floor = hall_is_floor(cell);
            walls->hazards[y] |= (uint32_t)(hall_tile(cell) == TILE_WATER) << x;
            walls->edges[0][y][x] =
                is_floor == hall_is_floor(cell_beside(cell, SIDE_WEST)) ? EDGE_OPEN : EDGE_WALL;
            walls->edges[1][y][x] =
                is_floor == hall_is_floor(cell_beside(cell, SIDE_NORTH)) ? EDGE_OPEN : EDGE_WALL;
        }
    }
}
