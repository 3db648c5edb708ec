/* Finding a way through the maze, and keeping to it. */
#pragma once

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

/* Gives the way to walk now, as far as the next turning. Returns false if no way was found. Doors count as
 * open unless they are known to be locked, as they open for whoever comes near. */
bool route_follow(Route *route, PathSearch *path_search, const Terrain *terrain, Position from, Position to,
                  Offset *way);
