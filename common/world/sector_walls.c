#include "common/world/sector_walls.h"

#include "common/world/sector_features.h"

#include <string.h>

#define CELL_COUNT (SECTOR_SIZE * SECTOR_SIZE)

enum { WEST, NORTH };

/* Which cells can already reach each other: a union-find forest. */
typedef struct Groups {
    uint16_t parent[CELL_COUNT];
} Groups;

static int group_of(Groups *groups, int cell) {
    while (groups->parent[cell] != cell) {
        groups->parent[cell] = groups->parent[groups->parent[cell]];
        cell = groups->parent[cell];
    }
    return cell;
}

/* Joins the cells on the two sides of an inner edge. Returns false if they were joined already. */
static bool join_across(Groups *groups, int axis, int cell) {
    int here = group_of(groups, cell);
    int there = group_of(groups, cell - (axis == WEST ? 1 : SECTOR_SIZE));
    groups->parent[here] = (uint16_t)there;
    return here != there;
}

static bool is_border(int axis, int x, int y) {
    return (axis == WEST ? x : y) == 0;
}

/* Both of a cell's walls come from one hash of its position. */
static void draw_cell(SectorWalls *walls, uint64_t seed, Cell sector, int x, int y, const Fixed density[2]) {
    uint64_t hash = place_hash(seed, PURPOSE_WALLS, cell_shift(sector, x, y));
    walls->edges[WEST][y][x] = (uint16_t)hash < density[WEST] ? EDGE_WALL : EDGE_OPEN;
    walls->edges[NORTH][y][x] = (uint16_t)(hash >> 16) < density[NORTH] ? EDGE_WALL : EDGE_OPEN;
}

static void set_area(SectorWalls *walls, int axis, int left, int top, int width, int height, Edge edge) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            walls->edges[axis][y][x] = (uint8_t)edge;
        }
    }
}

void sector_walls_open(SectorWalls *walls, Area area) {
    set_area(walls, WEST, area.x + 1, area.y, area.width - 1, area.height, EDGE_OPEN);
    set_area(walls, NORTH, area.x, area.y + 1, area.width, area.height - 1, EDGE_OPEN);
}

static void hang_door(SectorWalls *walls, Doorway doorway) {
    int axis = doorway.side == SIDE_EAST || doorway.side == SIDE_WEST ? WEST : NORTH;
    walls->edges[axis][doorway.y + (doorway.side == SIDE_SOUTH)][doorway.x + (doorway.side == SIDE_EAST)] =
        EDGE_DOOR;
}

static void build_vault(SectorWalls *walls) {
    const VaultLayout *vault = &walls->vault;
    for (int i = 0; i < vault->room_count; i++) {
        Area room = vault->rooms[i];
        set_area(walls, WEST, room.x, room.y, room.width + 1, room.height, EDGE_WALL);
        set_area(walls, NORTH, room.x, room.y, room.width, room.height + 1, EDGE_WALL);
        sector_walls_open(walls, room);
    }
    for (int i = 0; i < vault->passage_count; i++) {
        hang_door(walls, vault->passages[i].doorway);
    }
    hang_door(walls, vault->gate);
}

/* Opens what density left closed off. Trying walls in random order completes a random spanning tree. */
static void connect_cells(SectorWalls *walls, Random *random) {
    Groups groups;
    uint16_t standing[2 * CELL_COUNT];
    uint32_t count = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        int x = cell % SECTOR_SIZE;
        int y = cell / SECTOR_SIZE;
        groups.parent[cell] = (uint16_t)cell;
        for (int axis = WEST; axis <= NORTH; axis++) {
            if (is_border(axis, x, y)) {
                continue;
            }
            if (walls->edges[axis][y][x] == EDGE_OPEN) {
                join_across(&groups, axis, cell);
            } else {
                standing[count++] = (uint16_t)(cell * 2 + axis);
            }
        }
    }
    while (count > 0) {
        uint32_t pick = random_below(random, count);
        int cell = standing[pick] / 2;
        int axis = standing[pick] % 2;
        standing[pick] = standing[--count];
        if (join_across(&groups, axis, cell)) {
            walls->edges[axis][cell / SECTOR_SIZE][cell % SECTOR_SIZE] = EDGE_OPEN;
        }
    }
}

/* The share of inner walls left standing, away from any vault. */
static Fixed standing_share(const SectorWalls *walls, Area ring, int axis) {
    int standing = 0;
    int total = 0;
    for (int y = 0; y < SECTOR_SIZE; y++) {
        for (int x = 0; x < SECTOR_SIZE; x++) {
            bool in_ring = x >= ring.x && x < ring.x + ring.width && y >= ring.y && y < ring.y + ring.height;
            if (!in_ring && !is_border(axis, x, y)) {
                standing += walls->edges[axis][y][x] == EDGE_WALL;
                total++;
            }
        }
    }
    return FIXED_RATIO(standing, MAX(total, 1));
}

/* Connecting thins the inner walls. Borders are thinned to match, or they would show as a grid. */
static void draw_borders(SectorWalls *walls, uint64_t seed, Cell sector, Area ring, Random *random) {
    Fixed west = standing_share(walls, ring, WEST);
    Fixed north = standing_share(walls, ring, NORTH);
    for (int i = 0; i < SECTOR_SIZE; i++) {
        uint64_t west_hash = place_hash(seed, PURPOSE_WALLS, cell_shift(sector, 0, i));
        uint64_t north_hash = place_hash(seed, PURPOSE_WALLS, cell_shift(sector, i, 0));
        if ((uint16_t)west_hash >= west) {
            walls->edges[WEST][i][0] = EDGE_OPEN;
        }
        if ((uint16_t)(north_hash >> 16) >= north) {
            walls->edges[NORTH][0][i] = EDGE_OPEN;
        }
    }
    walls->edges[WEST][random_below(random, SECTOR_SIZE)][0] = EDGE_OPEN;
    walls->edges[NORTH][0][random_below(random, SECTOR_SIZE)] = EDGE_OPEN;
}

void sector_walls_generate(SectorWalls *walls, MazeDesc desc, Cell sector) {
    int percent = stratum_row(stratum_of_depth(desc.stratum_depths, sector.depth))->density_percent;
    const Fixed density[2] = {desc.density_x * percent / 100, desc.density_y * percent / 100};
    memset(walls->pillars, 0, sizeof walls->pillars);
    memset(walls->hazards, 0, sizeof walls->hazards);
    for (int y = 0; y < SECTOR_SIZE; y++) {
        for (int x = 0; x < SECTOR_SIZE; x++) {
            draw_cell(walls, desc.seed, sector, x, y, density);
        }
    }
    sector_features_carve(walls, desc, sector);

    /* The vault's ground is cleared first and built on last, so no way through the maze depends on it. */
    Area ring = {0};
    walls->has_vault = cell_equal(vault_site(desc.seed, sector), sector);
    if (walls->has_vault) {
        vault_layout_generate_in(&walls->vault, desc, sector);
        Area bounds = walls->vault.bounds;
        ring = (Area){(uint8_t)(bounds.x - 1), (uint8_t)(bounds.y - 1), (uint8_t)(bounds.width + 2),
                      (uint8_t)(bounds.height + 2)};
        sector_walls_open(walls, ring);
    }
    Random random = {place_hash(desc.seed, PURPOSE_PASSAGES, sector)};
    connect_cells(walls, &random);
    draw_borders(walls, desc.seed, sector, ring, &random);
    if (walls->has_vault) {
        build_vault(walls);
    }
    sector_features_furnish(walls, desc, sector, ring);
}
