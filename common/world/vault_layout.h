/* Where vaults stand, and their rooms and doors. All of it follows from the seed alone. */
#pragma once

#include "common/world/sector.h"

#define VAULT_MIN_ROOMS 8
#define VAULT_MAX_ROOMS 40
#define VAULT_MAX_PASSAGES 63

/* Door i closes passage i. The way in from the maze has this number, so all doors fit a 64-bit set. */
#define VAULT_GATE 63

/* Every square of this side holds one vault, so the nearest is never far. */
#define VAULT_SPACING (2 * SECTOR_SIZE)

/* In cells from the sector's corner. */
typedef struct Area {
    uint8_t x, y, width, height;
} Area;

static inline bool area_holds(Area area, uint32_t x, uint32_t y) {
    return x - area.x < area.width && y - area.y < area.height;
}

/* On the given Side of a cell, which is counted from the sector's corner. */
typedef struct Doorway {
    uint8_t x, y, side;
} Doorway;

typedef struct Passage {
    uint8_t from, to; /* Rooms. `from` is always the lower, so no path loops. */
    Doorway doorway;  /* Its cell is in `from`. */
} Passage;

/* Room 0 is the entrance and the last room the exit. Every room lies on a path between them. */
typedef struct VaultLayout {
    Cell sector;
    Area bounds;  /* Filled by the rooms, and ringed by a corridor. */
    Doorway gate; /* Its cell is in the corridor. */
    uint8_t room_count, passage_count;
    Area rooms[VAULT_MAX_ROOMS];
    Passage passages[VAULT_MAX_PASSAGES];
} VaultLayout;

/* The sector that holds the vault of the VAULT_SPACING square around a cell. */
Cell vault_site(uint64_t seed, Cell cell);

/* `sector` must have come from vault_site. */
void vault_layout_generate(VaultLayout *layout, uint64_t seed, Cell sector);

/* Whether it is the vault to which an expedition's depth leads. No journey enters another, and one of those
 * is the camp. */
bool vault_is_depths_own(uint64_t seed, Cell sector);

/* The same rooms and passages, but a depth's own vault has the proportions of its stratum. */
void vault_layout_generate_in(VaultLayout *layout, MazeDesc maze, Cell sector);

/* The room that a cell lies in, or -1. */
int vault_room_at(const VaultLayout *layout, Cell cell);

/* The number of the door on that side of a cell, or -1. */
int vault_door_at(const VaultLayout *layout, Cell cell, Side side);

/* The middle cell of a room: where its content lies. */
Cell vault_room_middle(const VaultLayout *layout, int room);

/* Where the way down is: the middle of the last room. */
static inline Cell vault_hole(const VaultLayout *layout) {
    return vault_room_middle(layout, layout->room_count - 1);
}

/* The middle of a door, by its number. */
Position vault_door_position(const VaultLayout *layout, int door);

/* The corridor cell in front of the gate. */
Cell vault_doorstep(const VaultLayout *layout);
