/* Walks a window of the maze outward from one cell, nearest first: the search behind every path. */
#pragma once

#include "common/world/terrain.h"

#define PATH_SEARCH_MAX_SIDE 255

typedef struct Window {
    Cell corner; /* North-west. */
    uint32_t width, height;
} Window;

/* The smallest window that holds both cells with `margin` cells to spare on every side. */
Window window_around(Cell a, Cell b, int margin);

typedef struct PathSearch PathSearch;

/* For windows up to this many cells on a side. */
PathSearch *path_search_create(uint32_t side);
void path_search_destroy(PathSearch *path_search);

/* The terrain must outlast the walk. Returns false if the window is too large or does not hold `origin`. */
bool path_search_start(PathSearch *path_search, const Terrain *terrain, Cell origin, Window window);

/* Until the next start, the walk reaches but does not go on from a cell that fails the test. */
typedef bool CellTest(const void *owner, Cell cell);
void path_search_confine(PathSearch *path_search, CellTest *may_leave, const void *owner);

/* Gives each cell that can be reached without leaving the window, starting with the origin. */
bool path_search_next(PathSearch *path_search, Cell *cell);

/* Walks on until it has reached `goal`. Returns false if it cannot. */
bool path_search_reach(PathSearch *path_search, Cell goal);

/* How many cells it has reached so far: a measure of the work done. */
uint32_t path_search_size(const PathSearch *path_search);

/* The length of a shortest way from the origin, or -1 for a cell not reached so far. */
int path_search_steps(const PathSearch *path_search, Cell cell);

/* The first step of that way back, from a reached cell other than the origin. */
Side path_search_way_back(const PathSearch *path_search, Cell cell);
