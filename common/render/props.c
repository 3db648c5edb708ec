/* Stands a stratum's props along its walls. They follow from the seed, and the rules know nothing of them. */
#include "common/render/decor.h"

/* Props shrink away over the last of this many cells. */
#define PROP_REACH 10
#define PROP_RADIUS 0.55F
#define PILLAR_RADIUS 0.5F
#define LAMP_REACH 3.0F

static float presence(const ModelSpace *space) {
    return ease(PROP_REACH, PROP_REACH - 1.5F, hypotf(space->origin.x, space->origin.z));
}

static void plan_prop(Plan *plan, const Prop *props, Cell cell, Side side) {
    uint64_t key = hash_add(place_hash(plan->grid.maze.seed, PURPOSE_FEATURES, cell), side);
    float roll = chance(key, 0);
    const Prop *prop = props;
    for (; prop < props + DECOR_PROPS_MAX && roll >= prop->share; prop++) {
        roll -= prop->share;
    }
    if (prop == props + DECOR_PROPS_MAX) {
        return;
    }
    ModelSpace space =
        space_at(plan, cell_centre(cell), angle_radians((Angle)(side_opposite(side) * ANGLE_QUARTER)));
    space = space_moved(space, VEC(0, 0, fixed_cells(WALL_HALF_THICKNESS) - 0.5F));
    float share = presence(&space);
    /* From behind its wall, only its light could show. */
    bool faces_viewer = vec_dot(space.ahead, space.origin) < 0.3F;
    if (share > 0 && vec_dot(prop->lamp, prop->lamp) > 0) {
        add_lamp(&space, VEC(0, 0, 0.2), LAMP_REACH, vec_scale(prop->lamp, share));
    }
    if (share > 0 && faces_viewer && space_is_seen(&space, PROP_RADIUS)) {
        prop->model(space_scaled(space, share), hash_mix(key));
    }
}

static bool has_free_pillar(const CellGrid *grid, int x, int y) {
    return grid->cells[y][x] & CELL_POST_NW && !(grid->cells[y][x] & (CELL_WEST | CELL_NORTH)) &&
           !(grid->cells[y - 1][x - 1] & (CELL_EAST | CELL_SOUTH));
}

static bool has_door(const CellGrid *grid, int x, int y, Side side) {
    x += side == SIDE_EAST;
    y += side == SIDE_SOUTH;
    for (const GridDoor *door = grid->doors; door < grid->doors + grid->door_count; door++) {
        if (door->x == x && door->y == y && door->side % 2 == side % 2) {
            return true;
        }
    }
    return false;
}

static void plan_cell(Plan *plan, const Decor *decor, int x, int y) {
    const CellGrid *grid = &plan->grid;
    uint32_t word = grid->cells[y][x];
    Cell cell = cell_shift(grid->corner, x, y);
    const Prop *props = grid->is_camp          ? decor->camp_props
                        : word & CELL_IN_VAULT ? decor->vault_props
                                               : decor->props;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (word >> side & 1 && !has_door(grid, x, y, side)) {
            plan_prop(plan, props, cell, side);
        }
    }
    PropModel *pillar = word & CELL_IN_VAULT ? decor->vault_pillar : decor->pillar;
    if (pillar && has_free_pillar(grid, x, y) && !has_door(grid, x, y, SIDE_WEST) &&
        !has_door(grid, x, y, SIDE_NORTH)) {
        ModelSpace space = space_at(plan, cell_corner(cell), 0);
        if (presence(&space) > 0 && space_is_seen(&space, PILLAR_RADIUS)) {
            pillar(space, place_hash(grid->maze.seed, PURPOSE_FEATURES, cell));
        }
    }
}

void props_plan(Plan *plan) {
    const Decor *decor = decor_of(plan->grid.stratum);
    const Viewport *view = &plan->view;
    for (int y = -PROP_REACH; decor && y <= PROP_REACH; y++) {
        for (int x = -PROP_REACH; x <= PROP_REACH; x++) {
            bool is_behind = (float)x * view->ahead_x + (float)y * view->ahead_y < -LAMP_REACH;
            if (!is_behind && x * x + y * y <= (PROP_REACH + 1) * (PROP_REACH + 1)) {
                plan_cell(plan, decor, GRID_REACH + x, GRID_REACH + y);
            }
        }
    }
}
