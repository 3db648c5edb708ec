#include "client/bot/route.h"

#include "common/world/ray.h"

#include <stdlib.h>

#define LOOK_AHEAD (4 * FIXED_ONE)

/* A route to something that moves, or that could not be reached, is kept at least this long. */
#define REPLAN_TICKS TICKS_FROM_MS(700)

/* How many steps a cell of distance is guessed to take through unseen maze. No guess is made in a vault. */
#define UNSEEN_STEPS 3
#define UNSEEN_STEPS_INDOORS 100

static const int margins[] = {6, 18, 40};

typedef struct AssumedDoors {
    const Terrain *real;
    VaultDoors *doors;
    uint64_t open_if_unknown;
} AssumedDoors;

static const VaultDoors *find_assumed_doors(const void *owner, Cell sector) {
    const AssumedDoors *assumed = owner;
    const Terrain *real = assumed->real;
    const VaultDoors *known = real->find_doors ? real->find_doors(real->door_owner, sector) : NULL;
    *assumed->doors = (VaultDoors){
        .sector = sector, .open = known ? ~(known->locked | known->barred) : assumed->open_if_unknown};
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

static bool has_seen(const void *seen, Cell cell) {
    return seen_map_has(seen, cell);
}

static int cells_between(Cell a, Cell b) {
    int dx = abs((int32_t)(a.x - b.x));
    int dy = abs((int32_t)(a.y - b.y));
    return MAX(dx, dy) + MIN(dx, dy) / 2;
}

static void explore(Route *route, const Wayfinder *finder, const Terrain *terrain, Cell from, Cell goal) {
    PathSearch *search = finder->path_search;
    *route = (Route){.goal = goal, .planned = terrain->tick};
    path_search_start(search, terrain, from, window_around(from, from, SEEN_MAP_SIDE / 2 - 1));
    path_search_confine(search, has_seen, finder->seen);
    int guess = maze_in_vault(terrain->maze, from) ? UNSEEN_STEPS_INDOORS : UNSEEN_STEPS;
    int least = INT32_MAX;
    Cell end = from;
    for (Cell cell; path_search_next(search, &cell) && path_search_steps(search, cell) < least;) {
        if (cell_equal(cell, goal) || !seen_map_has(finder->seen, cell)) {
            int cost =
                path_search_steps(search, cell) + guess * MIN(cells_between(cell, goal), SEEN_MAP_SIDE);
            end = cost < least ? cell : end;
            least = MIN(least, cost);
        }
    }
    int steps = path_search_steps(search, end);
    route->count = least == INT32_MAX ? 0 : (uint8_t)MIN(steps + 1, ROUTE_CELLS);
    for (; steps >= 0; steps--) {
        route->cells[MIN(steps, ROUTE_CELLS - 1)] = end;
        end = cell_beside(end, path_search_way_back(search, end));
    }
}

/* Once the end of a route into the unseen has been seen, or reached, there is more to go on. */
static bool has_run_out(const Route *route, const SeenMap *seen, Cell from, Cell goal) {
    Cell end = route->cells[MAX(route->count, 1) - 1];
    return route->count > 0 && route->count < ROUTE_CELLS && !cell_equal(end, goal) &&
           (cell_equal(end, route->goal) ? cell_equal(end, from) : seen_map_has(seen, end));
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

bool route_find_way(Route *route, const Wayfinder *finder, Position from, Position to, Offset *way) {
    const Terrain *terrain = finder->terrain;
    const SeenMap *seen = finder->seen;
    VaultDoors doors;
    /* In an expedition only the party's own vault ever opens. */
    AssumedDoors assumed = {terrain, &doors, seen ? 0 : UINT64_MAX};
    Terrain optimistic = {terrain->maze, find_assumed_doors, &assumed, terrain->tick};
    Cell cell = position_cell(from);
    Cell goal = position_cell(to);
    if ((!seen || seen_map_has(seen, goal)) && can_head_for(&optimistic, from, to)) {
        *way = position_offset(from, to);
        return true;
    }
    if (!seen && needs_plan(route, &optimistic, from, goal)) {
        plan(route, finder->path_search, &optimistic, cell, goal);
    } else if (seen && (has_run_out(route, seen, cell, goal) || needs_plan(route, &optimistic, from, goal))) {
        explore(route, finder, &optimistic, cell, goal);
    }
    while (route->next + 1 < route->count &&
           (can_head_for(&optimistic, from, cell_centre(route->cells[route->next + 1])) ||
            (seen && position_within(cell_centre(route->cells[route->next]), finder->hazard.place,
                                     finder->hazard.clearance * 3 / 4)))) {
        route->next++;
    }
    *way = route->count > 0 ? position_offset(from, cell_centre(route->cells[route->next])) : (Offset){0};
    return route->count > 0;
}
