#include "common/render/light_map.h"

#include "common/world/light.h"

#include <string.h>

#define NODE_REACH (LIGHT_REACH_MAX / FIXED_ONE * NODES_PER_CELL + 1)

#define BRIGHTEST (1.15F * NODE_FULL)

#define FAN_RAYS 48

typedef struct Source {
    float x, y, reach; /* In nodes. */
    LightSum colour;
    bool carries;
} Source;

/* Whether light can come into a node from the one that lies `step` before it on an axis. */
static bool is_open(uint32_t cell, int node, int step, uint32_t low_wall, uint32_t high_wall) {
    int part = node % NODES_PER_CELL;
    return step > 0 ? part != 0 || !(cell & low_wall) : part != NODES_PER_CELL - 1 || !(cell & high_wall);
}

/* The nodes of one row that a source reaches in one quarter of the plane, from its own column outward. */
typedef struct Sweep {
    int x, y, step_x, step_y;
    int count;
    int rows_out;
} Sweep;

static int last_x(Sweep sweep) {
    return sweep.x + (sweep.count - 1) * sweep.step_x;
}

static bool meets_wall(const CellGrid *grid, Sweep sweep) {
    uint32_t walls = 0;
    for (int x = MIN(sweep.x, last_x(sweep)) / NODES_PER_CELL;
         x <= MAX(sweep.x, last_x(sweep)) / NODES_PER_CELL; x++) {
        walls |= grid->cells[sweep.y / NODES_PER_CELL][x];
    }
    return walls & (CELL_EAST | CELL_SOUTH | CELL_WEST | CELL_NORTH);
}

/* Takes `seen` on from the last row. A node sees as much of the source as do its two neighbours on the
 * source's side, weighted by direction, so shadows are soft and no light crosses a wall. Returns how many
 * nodes there are up to the last that sees any. */
static int cast_shadows(const CellGrid *grid, Sweep sweep, float *seen) {
    int count = 0;
    float beside = 0;
    for (int i = 0; i < sweep.count; i++) {
        int x = sweep.x + i * sweep.step_x;
        uint32_t cell = grid->cells[sweep.y / NODES_PER_CELL][x / NODES_PER_CELL];
        float from_x = is_open(cell, x, sweep.step_x, CELL_WEST, CELL_EAST) ? beside : 0;
        float from_y = is_open(cell, sweep.y, sweep.step_y, CELL_NORTH, CELL_SOUTH) ? seen[i] : 0;
        int steps = i + sweep.rows_out;
        beside = seen[i] = steps ? mix(from_y, from_x, (float)i / (float)steps) : 1;
        count = beside > 0.01F ? i + 1 : count;
    }
    return count;
}

/* Soft shadows would let a light that carries far creep round corners, where the rules have none. So it casts
 * rays too. Ray i of a quarter goes i / (FAN_RAYS - 1) along y for each step along both axes. */
typedef struct Fan {
    float lengths[FAN_RAYS]; /* In such steps, of a node each. */
} Fan;

static void cast_fan(Fan *fan, const CellGrid *grid, Source source, int step_x, int step_y) {
    float part_x = fraction(source.x / NODES_PER_CELL);
    float part_y = fraction(source.y / NODES_PER_CELL);
    uint32_t wall_x = step_x > 0 ? CELL_EAST : CELL_WEST;
    uint32_t wall_y = step_y > 0 ? CELL_SOUTH : CELL_NORTH;
    for (int i = 0; i < FAN_RAYS; i++) {
        float along_y = (float)i / (FAN_RAYS - 1);
        float span_x = NODES_PER_CELL / (1.001F - along_y);
        float span_y = NODES_PER_CELL / (0.001F + along_y);
        float next_x = (step_x > 0 ? 1 - part_x : part_x) * span_x;
        float next_y = (step_y > 0 ? 1 - part_y : part_y) * span_y;
        int x = (int)source.x / NODES_PER_CELL;
        int y = (int)source.y / NODES_PER_CELL;
        while (least(next_x, next_y) < 1.5F * source.reach && x >= 0 && y >= 0 && x < GRID_SIZE &&
               y < GRID_SIZE && !(grid->cells[y][x] & (next_x < next_y ? wall_x : wall_y))) {
            if (next_x < next_y) {
                x += step_x;
                next_x += span_x;
            } else {
                y += step_y;
                next_y += span_y;
            }
        }
        fan->lengths[i] = least(next_x, next_y);
    }
}

/* The share of three rays across a node that get to it. */
static float share_of_fan(const Fan *fan, float dx, float dy) {
    float steps = fabsf(dx) + fabsf(dy) + 1e-3F;
    float rays_per_node = (FAN_RAYS - 1) / steps;
    float share = 0;
    for (int i = -1; i <= 1; i++) {
        int ray = (int)bound((fabsf(dy) + 0.45F * (float)i) * rays_per_node + 0.5F, 0, FAN_RAYS - 1);
        share += bound(fan->lengths[ray] - steps + 1, 0, 1);
    }
    return share / 3;
}

/* `fan` is NULL until a wall has been met. */
static void shine(LightMap *map, Source source, Sweep sweep, const float *seen, const Fan *fan) {
    float per_square = 1 / (source.reach * source.reach);
    float dy = (float)sweep.y + 0.5F - source.y;
    float room = 1 - dy * dy * per_square;
    /* The axes belong to two quarters, and only one of them adds. */
    for (int i = sweep.step_x < 0; i < sweep.count; i++) {
        int x = sweep.x + i * sweep.step_x;
        float dx = (float)x + (0.5F - source.x);
        float left = most(room - dx * dx * per_square, 0);
        float share = seen[i] * left * left;
        if (source.carries) {
            float square_cells = (dx * dx + dy * dy) * (1.0F / (NODES_PER_CELL * NODES_PER_CELL));
            share = fan ? least(seen[i] * 5, 1) * share_of_fan(fan, dx, dy) : 1;
            share /= sqrtf(FALL_OFF(square_cells));
        }
        map->sums[sweep.y][x] += source.colour * (share * left);
    }
    for (int x = MIN(sweep.x, last_x(sweep)) / NODES_PER_CELL;
         x <= MAX(sweep.x, last_x(sweep)) / NODES_PER_CELL; x++) {
        map->touched[sweep.y / NODES_PER_CELL][x] = true;
    }
}

/* Spreads outward over one quarter of the plane. */
static void spread(LightMap *map, const CellGrid *grid, Source source, int step_x, int step_y) {
    float seen[NODE_REACH + 1];
    for (int i = 0; i <= NODE_REACH; i++) {
        seen[i] = 1;
    }
    Sweep sweep = {(int)source.x, (int)source.y, step_x, step_y, 0, 0};
    float off_centre = ((float)sweep.x + 0.5F - source.x) * (float)step_x;
    int to_edge = step_x > 0 ? LIGHT_MAP_SIZE - sweep.x : sweep.x + 1;
    bool walled = false;
    Fan fan;
    if (source.carries) {
        cast_fan(&fan, grid, source, step_x, step_y);
    }
    for (; sweep.y >= 0 && sweep.y < LIGHT_MAP_SIZE; sweep.y += step_y, sweep.rows_out++) {
        float dy = (float)sweep.y + 0.5F - source.y;
        float square = source.reach * source.reach - dy * dy;
        sweep.count = square > 0 ? MIN((int)(sqrtf(square) - off_centre + 1), to_edge) : 0;
        /* Until a wall is met, every node sees the whole source. */
        walled = walled || (sweep.count > 0 && meets_wall(grid, sweep));
        sweep.count = walled ? cast_shadows(grid, sweep, seen) : sweep.count;
        if (sweep.count == 0) {
            return;
        }
        if (sweep.rows_out > 0 || step_y > 0) {
            shine(map, source, sweep, seen, walled ? &fan : NULL);
        }
    }
}

/* A light dims as it sinks into a wall, so that a ghost's does not jump from one side to the other. */
static float clearance(const CellGrid *grid, float x, float y) {
    uint32_t cell = grid->cells[(int)y][(int)x];
    float gaps[SIDE_COUNT] = {1 - fraction(x), 1 - fraction(y), fraction(x), fraction(y)};
    float nearest = 1;
    for (int side = 0; side < SIDE_COUNT; side++) {
        nearest = cell >> side & 1 ? least(nearest, gaps[side]) : nearest;
    }
    return ease(0, 0.14F, nearest);
}

void light_map_add(LightMap *map, const CellGrid *grid, Lamp lamp) {
    if (!(lamp.x >= 0 && lamp.y >= 0 && lamp.x < GRID_SIZE && lamp.y < GRID_SIZE)) {
        return;
    }
    Vec colour = vec_scale(lamp.colour, clearance(grid, lamp.x, lamp.y) * NODE_FULL);
    Source source = {lamp.x * NODES_PER_CELL, lamp.y * NODES_PER_CELL,
                     bound(lamp.reach, 0.25F, fixed_cells(LIGHT_REACH_MAX)) * NODES_PER_CELL,
                     (LightSum){colour.x, colour.y, colour.z}, lamp.carries};
    for (int quarter = 0; quarter < 4; quarter++) {
        spread(map, grid, source, quarter % 2 * 2 - 1, quarter / 2 * 2 - 1);
    }
}

static void pack_cell(LightMap *map, int cell_x, int cell_y) {
    for (int y = cell_y * NODES_PER_CELL; y < (cell_y + 1) * NODES_PER_CELL; y++) {
        for (int x = cell_x * NODES_PER_CELL; x < (cell_x + 1) * NODES_PER_CELL; x++) {
            LightSum sum = map->sums[y][x];
            /* However many lights meet, the sum keeps its hue and fits its bits. */
            sum *= BRIGHTEST / (BRIGHTEST + most(sum[0], most(sum[1], sum[2])));
            map->nodes[y][x] = (uint32_t)sum[0] << 20 | (uint32_t)sum[1] << 10 | (uint32_t)sum[2];
            map->sums[y][x] = (LightSum){0};
        }
    }
}

/* Nodes are blended with their neighbours, so light shows a little way into each cell that is open to it. */
static void mark_lit(CellGrid *grid, int x, int y) {
    for (int j = MAX(y - 1, 0); j <= MIN(y + 1, GRID_SIZE - 1); j++) {
        for (int i = MAX(x - 1, 0); i <= MIN(x + 1, GRID_SIZE - 1); i++) {
            grid->cells[j][i] |= CELL_LIT;
        }
    }
}

void light_map_finish(LightMap *map, CellGrid *grid) {
    for (int y = 0; y < GRID_SIZE; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            grid->cells[y][x] &= ~(uint32_t)CELL_LIT;
        }
    }
    for (int y = 0; y < GRID_SIZE; y++) {
        for (int x = 0; x < GRID_SIZE; x++) {
            if (map->touched[y][x] || map->filled[y][x]) {
                pack_cell(map, x, y);
            }
            if (map->touched[y][x]) {
                mark_lit(grid, x, y);
            }
        }
    }
    memcpy(map->filled, map->touched, sizeof map->filled);
    memset(map->touched, 0, sizeof map->touched);
}
