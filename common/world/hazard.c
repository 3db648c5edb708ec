#include "common/world/hazard.h"

#include "common/world/ray.h"

/* More than can be within any hazard's reach of one place. */
#define NEIGHBOURS_MAX 4
#define LIGHTS_MAX 16

/* Nothing is drawn in further than this, so that it comes to rest. */
#define PULL_DEAD_ZONE CELLS(0.3)

HazardMoment hazard_moment(const HazardRow *row, uint64_t seed, Cell cell, Tick tick) {
    if (row->strike_beats == 0) {
        return (HazardMoment){.pose = POSE_READY, .length = 1};
    }
    int rest = row->rest_beats * BEAT_TICKS;
    int warning = row->warning_beats * BEAT_TICKS;
    int strike = row->strike_beats * BEAT_TICKS;
    int period = rest + warning + strike;
    /* Neighbours are whole strikes apart, so that together they keep one rhythm. */
    Tick clock = tick + (Tick)(place_hash(seed, PURPOSE_HAZARDS, cell) % (uint64_t)period) * strike;
    int age = (int)(clock % period);
    HazardMoment moment = {POSE_READY, age, rest, .is_return = clock / period % 2};
    if (age >= rest + warning) {
        moment.pose = POSE_STRIKING;
        moment.age -= rest + warning;
        moment.length = strike;
        moment.hurts = moment.age > 0 && moment.age % BEAT_TICKS == 0;
    } else if (age >= rest) {
        moment.pose = POSE_WINDING_UP;
        moment.age -= rest;
        moment.length = warning;
    }
    return moment;
}

Angle hazard_heading(Maze *maze, Cell cell) {
    return maze_edge(maze, cell, SIDE_EAST) == EDGE_OPEN ? 0 : ANGLE_QUARTER;
}

size_t hazards_near(Maze *maze, Position place, Fixed range, Cell *cells, size_t capacity) {
    Cell middle = position_cell(place);
    int reach = (range + FIXED_ONE / 2) / FIXED_ONE;
    size_t count = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach && count < capacity;) {
            Cell cell = cell_shift(middle, x, y);
            uint32_t ahead = maze_hazards_eastward(maze, cell);
            if (ahead & 1 && position_within(place, cell_centre(cell), range)) {
                cells[count++] = cell;
            }
            x += ahead > 1 ? 1 + __builtin_ctz(ahead >> 1) : (int)(SECTOR_SIZE - cell.x % SECTOR_SIZE);
        }
    }
    return count;
}

bool hazard_find(const Terrain *terrain, Position place, Fixed range, Cell *cell) {
    Cell near[NEIGHBOURS_MAX];
    size_t count = hazards_near(terrain->maze, place, range, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        if (ray_is_clear(terrain, cell_centre(near[i]), place)) {
            *cell = near[i];
            return true;
        }
    }
    return false;
}

bool hazard_threatens(Maze *maze, Cell cell) {
    const ThingRow *row = thing_row(hazard_kind(maze, cell.depth));
    return row->hazard.damage > 0 && hazard_find(&(Terrain){.maze = maze}, cell_centre(cell),
                                                 MAX(row->radius, row->hazard.pull_reach), &(Cell){0});
}

bool hazard_is_flooded(Maze *maze, Position place) {
    return hazard_floods(hazard_row(maze, place.depth)) && maze_has_hazard(maze, position_cell(place));
}

Fixed hazard_enemy_speed(Maze *maze, Position place, Fixed speed) {
    return hazard_is_flooded(maze, place) ? speed * hazard_row(maze, place.depth)->enemy_wading_percent / 100
                                          : speed;
}

size_t hazard_lights_near(const Terrain *terrain, Position place, LightSource *lights, size_t capacity) {
    const HazardRow *row = hazard_row(terrain->maze, place.depth);
    Cell near[LIGHTS_MAX];
    size_t count = row->light > 0 ? hazards_near(terrain->maze, place, row->light, near, COUNT_OF(near)) : 0;
    size_t lit = 0;
    for (size_t i = 0; i < count && lit < capacity; i++) {
        if (hazard_moment(row, maze_desc(terrain->maze).seed, near[i], terrain->tick).pose == POSE_STRIKING) {
            lights[lit++] = (LightSource){cell_centre(near[i]), row->light};
        }
    }
    return lit;
}

Offset hazard_pull(const Terrain *terrain, Position place) {
    const HazardRow *row = hazard_row(terrain->maze, place.depth);
    Cell cell;
    if (row->pull == 0 || !hazard_find(terrain, place, row->pull_reach, &cell) ||
        hazard_moment(row, maze_desc(terrain->maze).seed, cell, terrain->tick).pose != POSE_WINDING_UP) {
        return (Offset){0};
    }
    Offset way = position_offset(place, cell_centre(cell));
    Fixed length = offset_length(way);
    return length > PULL_DEAD_ZONE ? offset_scale(way, fixed_div(row->pull, length)) : (Offset){0};
}
