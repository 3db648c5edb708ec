#include "common/world/sector_features.h"

#define POOL_SIDE_LEAST 3
#define SCATTERED_PERCENT 35
#define PLACING_TRIES 12

static const StratumRow *row_of(MazeDesc desc, Cell sector) {
    return stratum_row(stratum_of_depth(desc.stratum_depths, sector.depth));
}

static void mark_area(uint32_t rows[SECTOR_SIZE], Area area, bool is_set) {
    uint32_t bits = (uint32_t)(((UINT64_C(1) << area.width) - 1) << area.x);
    for (int y = area.y; y < MIN(area.y + area.height, SECTOR_SIZE); y++) {
        rows[y] = is_set ? rows[y] | bits : rows[y] & ~bits;
    }
}

/* It must stay within the sector. */
static Area grown(Area area, int by) {
    return (Area){(uint8_t)(area.x - by), (uint8_t)(area.y - by), (uint8_t)(area.width + 2 * by),
                  (uint8_t)(area.height + 2 * by)};
}

static Area place_area(Random *random, Area within, int width, int height) {
    int x = within.x + random_between(random, 0, within.width - width);
    int y = within.y + random_between(random, 0, within.height - height);
    return (Area){(uint8_t)x, (uint8_t)y, (uint8_t)width, (uint8_t)height};
}

/* They stand on the corners between a room's cells, so whatever walks from cell to cell never meets one. */
static void raise_pillars(SectorWalls *walls, Area room, Pillars pillars, Random *random) {
    for (int y = 1; y < room.height; y++) {
        for (int x = 1; x < room.width; x++) {
            bool is_corner = (x == 1 || x == room.width - 1) && (y == 1 || y == room.height - 1);
            bool stands = pillars == PILLARS_GRID || (pillars == PILLARS_CORNERS && is_corner) ||
                          (pillars == PILLARS_SCATTERED && random_percent(random, SCATTERED_PERCENT));
            walls->pillars[room.y + y] |= (uint32_t)stands << (room.x + x);
        }
    }
}

void sector_features_carve(SectorWalls *walls, MazeDesc desc, Cell sector) {
    const StratumRow *row = row_of(desc, sector);
    const Area whole = {0, 0, SECTOR_SIZE, SECTOR_SIZE};
    Random random = {place_hash(desc.seed, PURPOSE_FEATURES, sector)};
    for (int i = 0; i < row->halls.count + row->galleries.count; i++) {
        bool is_hall = i < row->halls.count;
        Clearings sizes = is_hall ? row->halls : row->galleries;
        int length = random_between(&random, sizes.shortest, sizes.longest);
        int breadth = is_hall ? random_between(&random, sizes.shortest, sizes.longest) : 1;
        Area area = place_area(&random, whole, i % 2 ? length : breadth, i % 2 ? breadth : length);
        sector_walls_open(walls, area);
        raise_pillars(walls, area, row->hall_pillars, &random);
        mark_area(walls->hazards, area, hazard_floods(&thing_row(row->hazard)->hazard));
    }
    for (int i = 0; row->lone_pillar_percent > 0 && i < SECTOR_SIZE * SECTOR_SIZE; i++) {
        walls->pillars[i / SECTOR_SIZE] |= (uint32_t)random_percent(&random, row->lone_pillar_percent)
                                           << i % SECTOR_SIZE;
    }
}

/* The cell must not be in the sector's last row or column. */
static bool is_straight_corridor(const SectorWalls *walls, int x, int y) {
    int across_x = (walls->edges[0][y][x] == EDGE_WALL) + (walls->edges[0][y][x + 1] == EDGE_WALL);
    int across_y = (walls->edges[1][y][x] == EDGE_WALL) + (walls->edges[1][y + 1][x] == EDGE_WALL);
    return across_x * across_y == 0 && across_x + across_y == 2;
}

/* A hazard that hurts keeps away from two sides of its patch, which leaves safe ground between any two. One
 * that reaches beyond its cell stands in a clearing. */
static void place_hazard(SectorWalls *walls, const ThingRow *row, Area patch, Area kept_clear,
                         Random *random) {
    if (hazard_floods(&row->hazard)) {
        int width = random_between(random, POOL_SIDE_LEAST, patch.width - 1);
        int height = random_between(random, POOL_SIDE_LEAST, patch.height - 1);
        mark_area(walls->hazards, place_area(random, patch, width, height), true);
        return;
    }
    int gap = MAX(2 * MAX(row->radius, row->hazard.pull_reach) / FIXED_ONE, 1);
    int clearing = row->radius / FIXED_ONE;
    patch = (Area){(uint8_t)(patch.x + clearing), (uint8_t)(patch.y + clearing), (uint8_t)(patch.width - gap),
                   (uint8_t)(patch.height - gap)};
    for (int i = 0; i < PLACING_TRIES; i++) {
        Area spot = place_area(random, patch, 1, 1);
        if (!area_holds(kept_clear, spot.x, spot.y) &&
            (!row->hazard.spans_corridor || is_straight_corridor(walls, spot.x, spot.y))) {
            sector_walls_open(walls, grown(spot, clearing));
            mark_area(walls->pillars, (Area){spot.x, spot.y, 2, 2}, false);
            mark_area(walls->hazards, spot, true);
            return;
        }
    }
}

/* Water stands in the middle of a room and leaves a ledge along its walls. The way down stays dry. */
static void furnish_vault(SectorWalls *walls, const StratumRow *row, Random *random) {
    const VaultLayout *vault = &walls->vault;
    bool floods = hazard_floods(&thing_row(row->hazard)->hazard);
    for (int i = 0; i < vault->room_count; i++) {
        Area room = vault->rooms[i];
        raise_pillars(walls, room, row->vault_pillars, random);
        mark_area(walls->hazards, grown(room, -1), floods && i < vault->room_count - 1);
    }
}

void sector_features_furnish(SectorWalls *walls, MazeDesc desc, Cell sector, Area ring) {
    const StratumRow *row = row_of(desc, sector);
    if (row->hazard == THING_NONE) {
        return;
    }
    Random random = {hash_mix(place_hash(desc.seed, PURPOSE_FEATURES, sector))};
    int percent = growth_at(row->hazard_percent, (MAX(sector.depth, 1) - 1) % desc.stratum_depths);
    Area kept_clear = walls->has_vault ? grown(ring, 1) : ring;
    for (uint8_t y = 0; y < SECTOR_SIZE; y += row->patch_side) {
        for (uint8_t x = 0; x < SECTOR_SIZE; x += row->patch_side) {
            if (random_percent(&random, (uint32_t)percent)) {
                place_hazard(walls, thing_row(row->hazard), (Area){x, y, row->patch_side, row->patch_side},
                             kept_clear, &random);
            }
        }
    }
    if (!walls->has_vault) {
        return;
    }
    mark_area(walls->hazards, kept_clear, false);
    mark_area(walls->pillars, ring, false);
    if (vault_is_depths_own(desc.seed, sector)) {
        furnish_vault(walls, row, &random);
    }
}
