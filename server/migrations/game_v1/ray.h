/* Rays through the maze: for shots and for lines of sight. */
#pragma once

#include "server/migrations/game_v1/terrain.h"

typedef enum Surface { SURFACE_WALL, SURFACE_POST, SURFACE_DOOR } Surface;

typedef struct RayHit {
    Surface surface;
    Fixed distance; /* In lengths of the ray's direction. */
    Side heading;   /* The way that the ray crossed the face: SIDE_EAST for a face that looks west. */
    Cell cell;      /* The cell that owns what was hit: its west wall, north wall or north-west post. */
} RayHit;

/* One axis of a ray's walk over strips that alternate between wall thickness and open floor. */
typedef struct RayAxis {
    int64_t next;    /* The distance, with 32 bits of fraction, at which the ray leaves this strip. */
    int64_t span[2]; /* How far it takes to cross a thin and a wide strip. */
    int32_t strip;   /* Twice the cell, counted from the origin's, plus one if wide. */
    int32_t step;
} RayAxis;

typedef struct Ray {
    const Terrain *terrain;
    Cell origin;
    RayAxis x, y;
    int64_t limit;
} Ray;

/* `direction` need not be one cell long. `limit` is in lengths of it. */
Ray v1_ray_start(const Terrain *terrain, Position from, Offset direction, Fixed limit);

/* Finds the next wall, post or door that is not fully open. Returns false at the limit. */
bool v1_ray_next(Ray *ray, RayHit *hit);

/* Whether nothing stands between two places. Never true across depths. */
bool v1_ray_is_clear(const Terrain *terrain, Position from, Position to);
