#include "server/migrations/game_v1/ray.h"

#include <stdlib.h>

#define THIN (2 * WALL_HALF_THICKNESS)

static RayAxis start_axis(Fixed within_cell, Fixed direction) {
    /* Measured from the start of the thin strip on the cell's west or north side. */
    Fixed along = within_cell + WALL_HALF_THICKNESS;
    Fixed part = along % FIXED_ONE;
    bool wide = part >= THIN;
    RayAxis axis = {.strip = along / FIXED_ONE * 2 + wide, .step = direction < 0 ? -1 : 1, .next = INT64_MAX};
    if (direction != 0) {
        int64_t per_unit = (INT64_C(1) << 32) / llabs(direction);
        Fixed behind = wide ? part - THIN : part;
        Fixed ahead = (wide ? FIXED_ONE : THIN) - part;
        axis.next = (direction < 0 ? behind : ahead) * per_unit;
        axis.span[0] = THIN * per_unit;
        axis.span[1] = (FIXED_ONE - THIN) * per_unit;
    }
    return axis;
}

Ray v1_ray_start(const Terrain *terrain, Position from, Offset direction, Fixed limit) {
    Offset within = position_in_cell(from);
    return (Ray){.terrain = terrain,
                 .origin = position_cell(from),
                 .x = start_axis(within.x, direction.x),
                 .y = start_axis(within.y, direction.y),
                 .limit = (int64_t)limit * FIXED_ONE};
}

/* Where two thin strips cross there may be a post; where one crosses a wide strip, a wall or a door. */
static bool is_solid(const Ray *ray, RayHit *hit) {
    bool wide_x = ray->x.strip & 1;
    bool wide_y = ray->y.strip & 1;
    if (wide_x && wide_y) {
        return false;
    }
    hit->cell = cell_shift(ray->origin, ray->x.strip >> 1, ray->y.strip >> 1);
    if (!wide_x && !wide_y) {
        hit->surface = SURFACE_POST;
        return maze_has_post(ray->terrain->maze, hit->cell);
    }
    Side side = wide_y ? SIDE_WEST : SIDE_NORTH;
    Edge edge = maze_edge(ray->terrain->maze, hit->cell, side);
    hit->surface = edge == EDGE_DOOR ? SURFACE_DOOR : SURFACE_WALL;
    return edge == EDGE_WALL || (edge == EDGE_DOOR && v1_terrain_blocks(ray->terrain, hit->cell, side));
}

bool v1_ray_next(Ray *ray, RayHit *hit) {
    for (;;) {
        /* One axis at a time, even on a tie, so that no ray slips diagonally between two solids. */
        bool along_x = ray->x.next <= ray->y.next;
        RayAxis *axis = along_x ? &ray->x : &ray->y;
        int64_t distance = axis->next;
        if (distance > ray->limit) {
            return false;
        }
        axis->strip += axis->step;
        axis->next += axis->span[axis->strip & 1];
        if (is_solid(ray, hit)) {
            Side forward = along_x ? SIDE_EAST : SIDE_SOUTH;
            hit->distance = (Fixed)(distance >> 16);
            hit->heading = axis->step > 0 ? forward : side_opposite(forward);
            return true;
        }
    }
}

bool v1_ray_is_clear(const Terrain *terrain, Position from, Position to) {
    if (from.depth != to.depth) {
        return false;
    }
    Ray ray = v1_ray_start(terrain, from, position_offset(from, to), FIXED_ONE);
    RayHit hit;
    return !v1_ray_next(&ray, &hit);
}
