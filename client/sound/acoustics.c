#include "client/sound/acoustics.h"

#include "common/render/scene.h"
#include "common/world/ray.h"

#include <stdlib.h>

/* Paths round corners are found again this often, as doors open. */
#define PATH_TICKS TICKS_FROM_MS(250)

/* A way round that is this many cells longer than the straight line is no better than the wall. */
#define DETOUR_LIMIT 5.0F

#define FULL_GAIN_CELLS 1.5F
#define WALLS_COUNTED 4

/* Nearer than this, a sound surrounds the listener instead of flipping from side to side. */
#define HEAD_CELLS .4F

/* A door or a bullet hole is not muffled by the wall that it is in. */
#define SURFACE_DEPTH FIXED_RATIO(1, 6)

static const struct {
    float gain, muffle;
} through_walls[WALLS_COUNTED + 1] = {{1, 0}, {.6F, .62F}, {.48F, .74F}, {.38F, .85F}, {.28F, 1}};

static const float least_muffles[LIFE_COUNT] = {[LIFE_FALLEN] = .7F, [LIFE_DEAD] = .7F, [LIFE_WISP] = .25F};

static float length_of(Offset offset) {
    return sqrtf((float)offset_square(offset)) / FIXED_ONE;
}

void acoustics_update(Acoustics *acoustics, const View *view) {
    acoustics->terrain = view->terrain;
    acoustics->listener = view->body.position;
    acoustics->facing = offset_toward(view->body.heading);
    acoustics->least_muffle = least_muffles[view->status.life];
    Cell cell = position_cell(acoustics->listener);
    if (!cell_equal(cell, acoustics->paths_origin) ||
        llabs(view->terrain.tick - acoustics->paths_tick) >= PATH_TICKS) {
        acoustics->paths_origin = cell;
        acoustics->paths_tick = view->terrain.tick;
        path_search_start(acoustics->paths, &acoustics->terrain, cell,
                          window_around(cell, cell, PATH_MARGIN));
        while (path_search_next(acoustics->paths, &cell)) {
        }
    }
}

float acoustics_open_gain(const Acoustics *acoustics, const SynthPatch *patch, Position source) {
    float distance = length_of(position_offset(acoustics->listener, source));
    if (source.depth != acoustics->listener.depth || distance >= patch->range) {
        return 0;
    }
    /* Corridors guide sound, so it falls off more slowly than in the open air. */
    float spread =
        FULL_GAIN_CELLS / mix(FULL_GAIN_CELLS, MAX(distance, FULL_GAIN_CELLS), .6F * (1 - patch->carry));
    float share = distance / patch->range;
    return spread * (1 - share * share);
}

static int count_walls(const Acoustics *acoustics, Offset way) {
    Fixed length = offset_length(way);
    if (length <= SURFACE_DEPTH) {
        return 0;
    }
    Ray ray = ray_start(&acoustics->terrain, acoustics->listener, offset_toward(offset_angle(way)),
                        length - SURFACE_DEPTH);
    int walls = 0;
    Fixed last = -FIXED_ONE;
    RayHit hit;
    while (walls < WALLS_COUNTED && ray_next(&ray, &hit)) {
        /* A wall and its post are one obstacle. */
        walls += hit.distance - last > FIXED_ONE / 3;
        last = hit.distance;
    }
    return walls;
}

/* The first place in sight on the way from the source to the listener. */
static Offset find_opening(const Acoustics *acoustics, Cell cell) {
    while (path_search_steps(acoustics->paths, cell) > 1 &&
           !ray_is_clear(&acoustics->terrain, acoustics->listener, cell_centre(cell))) {
        cell = cell_beside(cell, path_search_way_back(acoustics->paths, cell));
    }
    return position_offset(acoustics->listener, cell_centre(cell));
}

static void turn_toward(SpatialParams *spatial, const Acoustics *acoustics, Offset way, float share) {
    float scale = 1 / MAX(length_of(way), HEAD_CELLS);
    float x = fixed_cells(way.x) * scale;
    float y = fixed_cells(way.y) * scale;
    Offset facing = acoustics->facing;
    spatial->ahead = mix(spatial->ahead, x * fixed_cells(facing.x) + y * fixed_cells(facing.y), share);
    spatial->right = mix(spatial->right, y * fixed_cells(facing.x) - x * fixed_cells(facing.y), share);
}

SpatialParams acoustics_locate(const Acoustics *acoustics, const SynthPatch *patch, Position source) {
    float open_gain = acoustics_open_gain(acoustics, patch, source);
    if (open_gain == 0) {
        return (SpatialParams){0};
    }
    Offset way = position_offset(acoustics->listener, source);
    float distance = length_of(way);
    int walls = count_walls(acoustics, way);
    SpatialParams spatial = {.gain = through_walls[walls].gain, .muffle = through_walls[walls].muffle};
    turn_toward(&spatial, acoustics, way, 1);

    int steps = walls ? path_search_steps(acoustics->paths, position_cell(source)) : -1;
    float leak = steps > 0 ? MIN(1 - ((float)steps - distance) / DETOUR_LIMIT, 1) : 0;
    if (leak > 0) {
        spatial.gain = mix(spatial.gain, .8F, leak);
        spatial.muffle = mix(spatial.muffle, .3F, leak);
        turn_toward(&spatial, acoustics, find_opening(acoustics, position_cell(source)), leak / 2);
    }
    spatial.gain = mix(spatial.gain, 1, patch->carry);
    /* The reverb fades more slowly than the direct sound, and their ratio tells the distance. */
    spatial.send = patch->send * spatial.gain * open_gain * (1 + distance / 5);
    spatial.gain *= open_gain;
    spatial.muffle = MAX(mix(spatial.muffle, 1, distance / 70) * (1 - patch->carry), acoustics->least_muffle);
    return spatial;
}
