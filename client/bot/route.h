/* Finding a way through the maze, and keeping to it. */
#pragma once

#include "client/bot/combat.h"
#include "client/bot/seen_map.h"
#include "common/world/path_search.h"

#define ROUTE_CELLS 48

/* Holds a walk to the furthest vault that a compass can point at. */
#define ROUTE_PATH_SEARCH_SIDE 192

/* All zero is no route. */
typedef struct Route {
    Cell goal;
    Tick planned;
    uint8_t count, next;
    Cell cells[ROUTE_CELLS]; /* The first part of the way. */
} Route;

/* What a route is found with. */
typedef struct Wayfinder {
    PathSearch *path_search;
    const Terrain *terrain;
    /* NULL to know the whole maze. Otherwise a route keeps to these cells, and if they do not lead to the
     * goal it ends at the most promising cell beside them. */
    const SeenMap *seen;
    Hazard hazard; /* No turning is made within it. */
} Wayfinder;

/* Gives the way to walk now, as far as the next turning. Returns false if no way was found. Doors count as
 * open unless they are known to be locked or barred, as they open for whoever comes near. */
bool route_find_way(Route *route, const Wayfinder *finder, Position from, Position to, Offset *way);

/* The same, for one who knows the whole maze and fears nothing in it. */
static inline bool route_follow(Route *route, PathSearch *path_search, const Terrain *terrain, Position from,
                                Position to, Offset *way) {
    return route_find_way(route, &(Wayfinder){.path_search = path_search, .terrain = terrain}, from, to, way);
}
