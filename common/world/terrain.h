/* What stands in the way at one tick: the maze's walls, and its doors unless they are open. */
#pragma once

#include "common/base/tick.h"
#include "common/world/maze.h"

/* One vault's doors, as sets of door numbers. */
typedef struct VaultDoors {
    Cell sector;
    uint64_t open;
    uint64_t locked;
    uint64_t barred;  /* Until guards are down, plates are held, or the gate's demand is met. */
    uint64_t opening; /* These count as open from `opening_tick` on. */
    Tick opening_tick;
} VaultDoors;

/* Returns NULL for a vault whose doors are all shut. */
typedef const VaultDoors *DoorFinder(const void *owner, Cell sector);

typedef struct Terrain {
    Maze *maze;
    DoorFinder *find_doors; /* NULL leaves every door shut. */
    const void *door_owner;
    Tick tick;
} Terrain;

typedef struct DoorState {
    Fixed opened; /* Rises from 0 to 1 over TELEGRAPH_TICKS. Only at 1 can anything pass. */
    bool locked, barred;
} DoorState;

/* An edge that has no door counts as shut and unlocked. A ray from inside a post can ask about one. */
DoorState terrain_door(const Terrain *terrain, Cell cell, Side side);

bool terrain_blocks(const Terrain *terrain, Cell cell, Side side);
