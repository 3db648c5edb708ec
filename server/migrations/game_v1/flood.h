/* Walks a window of the maze outward from one cell, nearest first: the search behind every path. */
#pragma once

#include "server/migrations/game_v1/terrain.h"

#define FLOOD_MAX_SIDE 255

typedef struct Window {
    Cell corner; /* North-west. */
    uint32_t width, height;
} Window;

/* The smallest window that holds both cells with `margin` cells to spare on every side. */
Window v1_window_around(Cell a, Cell b, int margin);

typedef struct Flood Flood;

/* For windows up to this many cells on a side. */
Flood *v1_flood_create(uint32_t side);
void v1_flood_destroy(Flood *flood);

/* The terrain must outlast the walk. Returns false if the window is too large or does not hold `origin`. */
bool v1_flood_start(Flood *flood, const Terrain *terrain, Cell origin, Window window);

/* Gives each cell that can be reached without leaving the window, starting with the origin. */
bool v1_flood_next(Flood *flood, Cell *cell);

/* Walks on until it has reached `goal`. Returns false if it cannot. */
bool v1_flood_reach(Flood *flood, Cell goal);

/* How many cells it has reached so far: a measure of the work done. */
uint32_t v1_flood_size(const Flood *flood);

/* The length of a shortest way from the origin, or -1 for a cell not reached so far. */
int v1_flood_steps(const Flood *flood, Cell cell);

/* The first step of that way back, from a reached cell other than the origin. */
Side v1_flood_way_back(const Flood *flood, Cell cell);
