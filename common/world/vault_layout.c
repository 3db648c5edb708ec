#include "common/world/vault_layout.h"

#include "common/content/strata.h"

#include <assert.h>

/* Leaves room for the corridor, and for a strip of maze between it and the sector's border. */
#define MARGIN 2
#define LONGEST_SIDE (SECTOR_SIZE - 2 * MARGIN)
#define MAX_LINES 8

typedef struct VaultShape {
    uint8_t columns, rows;
} VaultShape;

/* Small vaults are listed more often than large ones. */
static const VaultShape shapes[] = {{4, 2}, {3, 3}, {5, 2}, {4, 3}, {4, 3}, {4, 3}, {5, 3}, {5, 3}, {4, 4},
                                    {4, 4}, {6, 3}, {5, 4}, {6, 4}, {5, 5}, {6, 5}, {7, 5}, {8, 5}};

/* One direction of the grid of rooms. Line 0 holds the entrance, at whichever end. */
typedef struct Lines {
    uint8_t count, first, total;
    uint8_t start[MAX_LINES], size[MAX_LINES];
    bool reversed;
} Lines;

Cell vault_site(uint64_t seed, Cell cell) {
    Cell square = {cell.x & ~(VAULT_SPACING - 1U), cell.y & ~(VAULT_SPACING - 1U), cell.depth};
    uint64_t hash = place_hash(seed, PURPOSE_VAULT_SITE, square);
    return cell_shift(square, hash & 1 ? SECTOR_SIZE : 0, hash & 2 ? SECTOR_SIZE : 0);
}

static Lines lay_lines(Random *random, uint8_t count, RoomSide side) {
    int shortest = MIN(side.shortest, LONGEST_SIDE / count);
    Lines lines = {
        .count = count, .total = (uint8_t)(shortest * count), .reversed = random_percent(random, 50)};
    for (int i = 0; i < count; i++) {
        int wish = random_between(random, 0, side.spread);
        int extra = MIN(wish, LONGEST_SIDE - lines.total);
        lines.size[i] = (uint8_t)(shortest + extra);
        lines.total = (uint8_t)(lines.total + extra);
    }
    lines.first = (uint8_t)random_between(random, MARGIN, SECTOR_SIZE - MARGIN - lines.total);
    int passed = 0;
    for (int i = 0; i < count; i++) {
        int offset = lines.reversed ? lines.total - passed - lines.size[i] : passed;
        lines.start[i] = (uint8_t)(lines.first + offset);
        passed += lines.size[i];
    }
    return lines;
}

static Doorway doorway_in(Random *random, Area room, Side side) {
    bool along_y = side == SIDE_EAST || side == SIDE_WEST;
    int along = random_between(random, 0, (along_y ? room.height : room.width) - 1);
    int x = along_y ? (side == SIDE_EAST) * (room.width - 1) : along;
    int y = along_y ? along : (side == SIDE_SOUTH) * (room.height - 1);
    return (Doorway){(uint8_t)(room.x + x), (uint8_t)(room.y + y), (uint8_t)side};
}

/* Passages lead to the next column or the next row. */
typedef struct Links {
    bool across[VAULT_MAX_ROOMS], down[VAULT_MAX_ROOMS];
    int count;
} Links;

static void link_once(Links *links, bool *link) {
    links->count += !*link;
    *link = true;
}

static Links link_rooms(Random *random, int columns, int rows) {
    Links links = {0};
    int last = columns * rows - 1;
    for (int room = 1; room <= last; room++) {
        bool from_above = room % columns == 0 || (room >= columns && random_percent(random, 50));
        link_once(&links, from_above ? &links.down[room - columns] : &links.across[room - 1]);
    }
    /* A dead end gets a way on, which is where paths merge. */
    for (int room = 0; room < last; room++) {
        if (!links.across[room] && !links.down[room]) {
            bool down =
                room % columns == columns - 1 || (room + columns <= last && random_percent(random, 50));
            link_once(&links, down ? &links.down[room] : &links.across[room]);
        }
    }
    return links;
}

static void add_passage(VaultLayout *layout, Random *random, int from, int to, Side side) {
    layout->passages[layout->passage_count++] =
        (Passage){(uint8_t)from, (uint8_t)to, doorway_in(random, layout->rooms[from], side)};
}

static void lay_out(VaultLayout *layout, uint64_t seed, Cell sector, const StratumRow *stratum) {
    Random random = {place_hash(seed, PURPOSE_VAULT_LAYOUT, sector)};
    VaultShape shape = shapes[random_below(&random, COUNT_OF(shapes))];
    bool upright = random_percent(&random, 50);
    Lines x = lay_lines(&random, upright ? shape.rows : shape.columns,
                        upright ? stratum->room_length : stratum->room_width);
    Lines y = lay_lines(&random, upright ? shape.columns : shape.rows,
                        upright ? stratum->room_width : stratum->room_length);
    assert(x.count > 0 && y.count > 0);
    Side across = x.reversed ? SIDE_WEST : SIDE_EAST;
    Side down = y.reversed ? SIDE_NORTH : SIDE_SOUTH;

    *layout = (VaultLayout){.sector = sector,
                            .bounds = {x.first, y.first, x.total, y.total},
                            .room_count = (uint8_t)(x.count * y.count)};
    Links links;
    do {
        links = link_rooms(&random, x.count, y.count);
    } while (links.count > VAULT_MAX_PASSAGES);
    for (int room = 0; room < layout->room_count; room++) {
        int column = room % x.count;
        int row = room / x.count;
        layout->rooms[room] = (Area){x.start[column], y.start[row], x.size[column], y.size[row]};
        if (links.across[room]) {
            add_passage(layout, &random, room, room + 1, across);
        }
        if (links.down[room]) {
            add_passage(layout, &random, room, room + x.count, down);
        }
    }

    Side inward = random_percent(&random, 50) ? across : down;
    Doorway inside = doorway_in(&random, layout->rooms[0], side_opposite(inward));
    Cell outside = cell_beside((Cell){inside.x, inside.y, 0}, inside.side);
    layout->gate = (Doorway){(uint8_t)outside.x, (uint8_t)outside.y, (uint8_t)inward};
}

void vault_layout_generate(VaultLayout *layout, uint64_t seed, Cell sector) {
    lay_out(layout, seed, sector, stratum_row(STRATUM_NONE));
}

bool vault_is_depths_own(uint64_t seed, Cell sector) {
    return cell_equal(sector, vault_site(seed, (Cell){.depth = sector.depth}));
}

void vault_layout_generate_in(VaultLayout *layout, MazeDesc maze, Cell sector) {
    Stratum stratum = stratum_of_depth(maze.stratum_depths, sector.depth);
    lay_out(layout, maze.seed, sector,
            stratum_row(vault_is_depths_own(maze.seed, sector) ? stratum : STRATUM_NONE));
}

int vault_room_at(const VaultLayout *layout, Cell cell) {
    uint32_t x = cell.x - layout->sector.x;
    uint32_t y = cell.y - layout->sector.y;
    if (cell.depth != layout->sector.depth || !area_holds(layout->bounds, x, y)) {
        return -1;
    }
    int room = 0;
    while (!area_holds(layout->rooms[room], x, y)) {
        room++;
    }
    return room;
}

static bool doorway_is(Doorway doorway, Cell near, Cell far, Side side) {
    return (doorway.x == near.x && doorway.y == near.y && doorway.side == side) ||
           (doorway.x == far.x && doorway.y == far.y && doorway.side == side_opposite(side));
}

int vault_door_at(const VaultLayout *layout, Cell cell, Side side) {
    Cell near = {cell.x - layout->sector.x, cell.y - layout->sector.y, 0};
    Cell far = cell_beside(near, side);
    for (int door = 0; door < layout->passage_count; door++) {
        if (doorway_is(layout->passages[door].doorway, near, far, side)) {
            return door;
        }
    }
    return doorway_is(layout->gate, near, far, side) ? VAULT_GATE : -1;
}

Cell vault_room_middle(const VaultLayout *layout, int room) {
    Area area = layout->rooms[room];
    return cell_shift(layout->sector, area.x + area.width / 2, area.y + area.height / 2);
}

Position vault_door_position(const VaultLayout *layout, int door) {
    Doorway doorway = door == VAULT_GATE ? layout->gate : layout->passages[door].doorway;
    Offset outward = offset_toward((Angle)(doorway.side * ANGLE_QUARTER));
    Position centre = cell_centre(cell_shift(layout->sector, doorway.x, doorway.y));
    return position_add(centre, offset_scale(outward, FIXED_ONE / 2));
}

Cell vault_doorstep(const VaultLayout *layout) {
    return cell_shift(layout->sector, layout->gate.x, layout->gate.y);
}
