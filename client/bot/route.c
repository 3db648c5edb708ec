#include "client/bot/route.h"

#include "common/world/ray.h"

#define LOOK_AHEAD (4 * FIXED_ONE)

/* A route to something that moves, or that could not be reached, is kept at least this long. */
#define REPLAN_TICKS TICKS_FROM_MS(700)

static const int margins[] = {6, 18, 40};

typedef struct AssumedDoors {
    const Terrain *real;
    VaultDoors *doors;
} AssumedDoors;

static const VaultDoors *find_assumed_doors(const void *owner, Cell sector) {
    const AssumedDoors *assumed = owner;
    const Terrain *real = assumed->real;
    const VaultDoors *known = real->find_doors ? real->find_doors(real->door_owner, sector) : NULL;
    *assumed->doors = (VaultDoors){.sector = sector, .open = known ? ~known->locked : UINT64_MAX};
    return assumed->doors;
}

/* Searches from the goal's end, so that the way back is the way to go. */
static void plan(Route *route, PathSearch *path_search, const Terrain *terrain, Cell from, Cell goal) {
    *route = (Route){.goal = goal, .planned = terrain->tick};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(margins) && !found; i++) {
        found = path_search_start(path_search, terrain, goal, window_around(from, goal, margins[i])) &&
                path_search_reach(path_search, from);
    }
    for (Cell cell = from; found && route->count < ROUTE_CELLS;) {
        route->cells[route->count++] = cell;
        if (cell_equal(cell, goal)) {
            break;
        }
        cell = cell_beside(cell, path_search_way_back(path_search, cell));
    }
}

static bool can_head_for(const Terrain *terrain, Position from, Position to) {
    return position_within(from, to, LOOK_AHEAD) && ray_is_clear(terrain, from, to);
}

static bool needs_plan(const Route *route, const Terrain *terrain, Position from, Cell goal) {
    bool is_fresh = terrain->tick >= route->planned && terrain->tick - route->planned < REPLAN_TICKS;
    bool has_moved = !cell_equal(route->goal, goal);
    if (route->count == 0) {
        return has_moved || !is_fresh;
    }
    Position turning = cell_centre(route->cells[route->next]);
    return (has_moved && !is_fresh) || route->next == ROUTE_CELLS - 1 ||
           !position_within(from, turning, 2 * LOOK_AHEAD) || !ray_is_clear(terrain, from, turning);
}

bool route_follow(Route *route, PathSearch *path_search, const Terrain *terrain, Position from, Position to,
                  Offset *way) {
    VaultDoors doors;
    AssumedDoors assumed = {terrain, &doors};
    Terrain optimistic = {terrain->maze, find_assumed_doors, &assumed, terrain->tick};
    if (can_head_for(&optimistic, from, to)) {
        *way = position_offset(from, to);
        return true;
    }
    if (needs_plan(route, &optimistic, from, position_cell(to))) {
        plan(route, path_search, &optimistic, position_cell(from), position_cell(to));
    }
    while (route->next + 1 < route->count &&
           can_head_for(&optimistic, from, cell_centre(route->cells[route->next + 1]))) {
        route->next++;
    }
    *way = route->count > 0 ? position_offset(from, cell_centre(route->cells[route->next])) : (Offset){0};
    return route->count > 0;
}
