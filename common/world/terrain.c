#include "common/world/terrain.h"

DoorState terrain_door(const Terrain *terrain, Cell cell, Side side) {
    const VaultDoors *doors =
        terrain->find_doors ? terrain->find_doors(terrain->door_owner, sector_of(cell)) : NULL;
    const VaultLayout *layout = doors ? maze_vault(terrain->maze, cell) : NULL;
    int number = layout ? vault_door_at(layout, cell, side) : -1;
    if (number < 0) {
        return (DoorState){0};
    }
    uint64_t door = UINT64_C(1) << number;
    DoorState state = {.locked = doors->locked & door, .barred = doors->barred & door};
    if (doors->open & door) {
        state.opened = FIXED_ONE;
    } else if (doors->opening & door) {
        Tick left = CLAMP(doors->opening_tick - terrain->tick, 0, TELEGRAPH_TICKS);
        state.opened = FIXED_RATIO(TELEGRAPH_TICKS - left, TELEGRAPH_TICKS);
    }
    return state;
}

bool terrain_blocks(const Terrain *terrain, Cell cell, Side side) {
    Edge edge = maze_edge(terrain->maze, cell, side);
    return edge == EDGE_WALL || (edge == EDGE_DOOR && terrain_door(terrain, cell, side).opened < FIXED_ONE);
}
