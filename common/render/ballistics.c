#include "common/render/ballistics.h"

/* In cells a second, each second. */
#define GRAVITY 5.0F
#define BOUNCES 3

#define WALL_REBOUND 0.4F

/* `place` is counted from the cell's low edge. */
static float rebounded(float place, float margin, bool has_low_wall, bool has_high_wall) {
    if (has_low_wall && place < margin) {
        return least(margin + (margin - place) * WALL_REBOUND, 0.5F);
    }
    if (has_high_wall && place > 1 - margin) {
        return most(1 - margin - (place - 1 + margin) * WALL_REBOUND, 0.5F);
    }
    return place;
}

static int grid_index(float coordinate) {
    return (int)bound(coordinate, 0, GRID_SIZE - 1);
}

static Vec kept_within_walls(const Plan *plan, Toss toss, Vec place) {
    const CellGrid *grid = &plan->grid;
    const Viewport *view = &plan->view;
    Vec from = cell_grid_point(grid, view, toss.from);
    Vec to = cell_grid_point(grid, view, place);
    float margin = fixed_cells(WALL_HALF_THICKNESS) + least(toss.radius, 0.2F);
    int x = grid_index(from.x);
    int y = grid_index(from.y);
    uint32_t cell = grid->cells[y][x];
    float east = (float)x + rebounded(to.x - (float)x, margin, cell & CELL_WEST, cell & CELL_EAST) - to.x;
    float south = (float)y + rebounded(to.y - (float)y, margin, cell & CELL_NORTH, cell & CELL_SOUTH) - to.y;
    return vec_add(place, VEC(south * view->ahead_x - east * view->ahead_y, 0,
                              east * view->ahead_x + south * view->ahead_y));
}

Tossed ballistics_follow(const Plan *plan, Toss toss, float age) {
    float ground = toss.radius - plan->view.eye_height;
    float height = most(toss.from.y - ground, 0);
    float climb = toss.velocity.y;
    float pace = 1;
    Tossed tossed = {.fallen = 1};
    for (int hop = 0; hop <= BOUNCES && pace > 0; hop++) {
        float landing_speed = sqrtf(climb * climb + 2 * GRAVITY * height);
        float seconds = (climb + landing_speed) / GRAVITY;
        if (age < seconds) {
            tossed.fallen = hop == 0 ? age / seconds : 1;
            tossed.travel += pace * age;
            height += (climb - GRAVITY / 2 * age) * age;
            break;
        }
        tossed.travel += pace * seconds;
        age -= seconds;
        height = 0;
        climb = landing_speed * toss.bounce;
        pace *= toss.bounce;
    }
    Vec place = vec_add(toss.from, vec_scale(toss.velocity, tossed.travel));
    place.y = ground + least(height, 1 - 2 * toss.radius);
    tossed.place = kept_within_walls(plan, toss, place);
    return tossed;
}
