#include "common/world/depth_plan.h"
#include "common/world/hall.h"

#include "common/world/hazard.h"
#include "common/world/path_search.h"

#include <stdlib.h>

/* Everything lies within this many cells of the gate. */
#define MARGIN 56
#define CACHED_SECTORS 36

/* Steps of the planned way between braziers, and between flasks of oil. Oil is plentiful at first, for those
 * who have yet to learn the shutter. */
#define BRAZIER_SPACING 24
static const Growth oil_spacing = {40, .gain = 20, .most = 100};

/* Steps of the planned way between the remains of adventurers. The first lies after half as many. */
#define REMAINS_SPACING 40

#define SIDE_WAY_STEPS 8
#define FAR_FLASKS 6
#define CHOICE_TRIES 4000

typedef struct Planner {
    DepthPlan plan;
    Terrain terrain; /* With every door shut. */
    Window window;
    PathSearch *from_gate, *search;
    Random random;
} Planner;

/* How unsuitable a cell is, which `from_gate` has reached. 0 is as good as any. */
typedef int Fault(const Planner *planner, Cell cell);

static int outside(int value, int lowest, int highest) {
    return MAX(lowest - value, 0) + MAX(value - highest, 0);
}

static int cells_apart(Cell a, Cell b) {
    return MAX(abs((int32_t)(a.x - b.x)), abs((int32_t)(a.y - b.y)));
}

/* On the road round any vault, or one step off it. */
static bool is_by_vault(const Planner *planner, Cell cell) {
    for (int i = 0; i < 9; i++) {
        if (maze_in_vault(planner->terrain.maze, cell_shift(cell, (i % 3 - 1) * 2, (i / 3 - 1) * 2))) {
            return true;
        }
    }
    return false;
}

static bool is_dead_end(const Planner *planner, Cell cell) {
    int walls = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        walls += terrain_blocks(&planner->terrain, cell, side);
    }
    return walls == 3;
}

static void search_from(const Planner *planner, PathSearch *search, Cell origin) {
    path_search_start(search, &planner->terrain, origin, planner->window);
    for (Cell cell; path_search_next(search, &cell);) {
    }
}

/* The one with the least fault of so many cells taken at random. Any density of walls leaves one. */
static Cell choose(Planner *planner, Fault *fault_of) {
    Cell best = planner->plan.doorstep;
    int least = INT32_MAX;
    for (int i = 0; i < CHOICE_TRIES && least > 0; i++) {
        int32_t dx = random_between(&planner->random, -MARGIN, MARGIN);
        Cell cell = cell_shift(planner->plan.doorstep, dx, random_between(&planner->random, -MARGIN, MARGIN));
        int fault = path_search_steps(planner->from_gate, cell) > 0 ? fault_of(planner, cell) : INT32_MAX;
        if (fault < least && !is_by_vault(planner, cell) && !hazard_threatens(planner->terrain.maze, cell)) {
            least = fault;
            best = cell;
        }
    }
    return best;
}

static int landing_fault(const Planner *planner, Cell cell) {
    return 8 * outside(path_search_steps(planner->from_gate, cell), LANDING_NEAREST, LANDING_FURTHEST) +
           outside(cells_apart(cell, planner->plan.doorstep), 20, MARGIN - 12);
}

/* `search` holds the steps from the landing. */
static int task_fault(const Planner *planner, Cell cell) {
    const DepthPlan *plan = &planner->plan;
    /* A single task lies further out, so that every demand makes a way of about the same length. */
    bool is_single = plan->demand != DEMAND_BEACONS;
    int fault =
        outside(path_search_steps(planner->from_gate, cell), is_single ? 65 : 35, is_single ? 95 : 75) +
        outside(path_search_steps(planner->search, cell), is_single ? 90 : 35, is_single ? 130 : 110) +
        outside(cells_apart(cell, plan->doorstep), 0, MARGIN - 12);
    for (size_t i = 0; i < plan->task_count; i++) {
        fault += 2 * outside(cells_apart(cell, plan->tasks[i]), 18, 36);
    }
    return fault;
}

static int far_flask_fault(const Planner *planner, Cell cell) {
    const DepthPlan *plan = &planner->plan;
    int nearest = cells_apart(cell, plan->doorstep);
    for (size_t i = 0; i < plan->fire_count; i++) {
        nearest = MIN(nearest, cells_apart(cell, plan->fires[i].cell));
    }
    int fault = outside(nearest, 2, 9);
    for (size_t i = 0; i < plan->oil_count && fault == 0; i++) {
        fault += cells_apart(cell, plan->oil[i]) < 6;
    }
    return fault > 0 ? fault + 1 : !is_dead_end(planner, cell);
}

static void choose_tasks(Planner *planner) {
    DepthPlan *plan = &planner->plan;
    int count = plan->demand == DEMAND_NONE      ? 0
                : plan->demand != DEMAND_BEACONS ? 1
                : plan->vault.depth < 4          ? 2
                                                 : 3;
    search_from(planner, planner->search, plan->landing);
    for (; plan->task_count < count; plan->task_count++) {
        Cell cell = choose(planner, task_fault);
        size_t place = plan->task_count;
        for (; place > 0 && path_search_steps(planner->search, plan->tasks[place - 1]) >
                                path_search_steps(planner->search, cell);
             place--) {
            plan->tasks[place] = plan->tasks[place - 1];
        }
        plan->tasks[place] = cell;
    }
    for (size_t i = 0; plan->demand == DEMAND_BEACONS && i < plan->task_count; i++) {
        plan->fires[plan->fire_count++] = (PlanFire){plan->tasks[i], THING_BEACON};
    }
}

static void add_brazier(Planner *planner, Cell cell) {
    DepthPlan *plan = &planner->plan;
    bool has_room = plan->fire_count < PLAN_FIRES_MAX && cells_apart(cell, plan->tasks[0]) > 2;
    for (size_t i = 0; i < plan->fire_count; i++) {
        has_room &= cells_apart(cell, plan->fires[i].cell) > 5;
    }
    if (has_room && !is_by_vault(planner, cell) && !hazard_threatens(planner->terrain.maze, cell)) {
        plan->fires[plan->fire_count++] = (PlanFire){cell, THING_BRAZIER};
    }
}

/* Lays braziers along one leg of the way, and notes where along it oil is due. */
static void walk_leg(Planner *planner, Cell from, Cell to) {
    DepthPlan *plan = &planner->plan;
    path_search_start(planner->search, &planner->terrain, to, planner->window);
    for (bool has_way = path_search_reach(planner->search, from); has_way && !cell_equal(from, to);) {
        from = cell_beside(from, path_search_way_back(planner->search, from));
        if (++plan->steps % BRAZIER_SPACING == BRAZIER_SPACING / 2) {
            add_brazier(planner, from);
        }
        if (plan->steps % REMAINS_SPACING == REMAINS_SPACING / 2 && plan->remains_count < PLAN_REMAINS_MAX) {
            plan->remains[plan->remains_count++] = from;
        }
        if (plan->steps % growth_at(oil_spacing, plan->vault.depth - 1) == 0 &&
            plan->oil_count < PLAN_OIL_MAX - FAR_FLASKS) {
            plan->oil[plan->oil_count++] = from;
        }
    }
}

static bool is_occupied(const DepthPlan *plan, Cell cell) {
    bool is_taken = false;
    for (size_t i = 0; i < plan->oil_count; i++) {
        is_taken |= cell_equal(cell, plan->oil[i]);
    }
    for (size_t i = 0; i < plan->fire_count; i++) {
        is_taken |= cell_equal(cell, plan->fires[i].cell);
    }
    for (size_t i = 0; i < plan->remains_count; i++) {
        is_taken |= cell_equal(cell, plan->remains[i]);
    }
    return is_taken || cell_equal(cell, plan->tasks[0]);
}

/* The nearest dead end, unless that is far out of the way. */
static Cell side_way(const Planner *planner, Cell origin, bool must_be_empty) {
    path_search_start(planner->search, &planner->terrain, origin, planner->window);
    for (Cell cell; path_search_next(planner->search, &cell) &&
                    path_search_steps(planner->search, cell) <= SIDE_WAY_STEPS;) {
        if (is_dead_end(planner, cell) && !(must_be_empty && is_occupied(&planner->plan, cell))) {
            return cell;
        }
    }
    return origin;
}

static bool is_free(const Planner *planner, Cell cell) {
    const DepthPlan *plan = &planner->plan;
    bool has_room = !is_by_vault(planner, cell) && cells_apart(cell, plan->landing) > 2 &&
                    cells_apart(cell, plan->tasks[0]) > 2;
    for (size_t i = 0; i < plan->fire_count; i++) {
        has_room &= cells_apart(cell, plan->fires[i].cell) > 1;
    }
    for (size_t i = 0; i < plan->oil_count; i++) {
        has_room &= !cell_equal(cell, plan->oil[i]);
    }
    for (size_t i = 0; i < plan->shrine_count; i++) {
        has_room &= cells_apart(cell, plan->shrines[i]) > SIDE_WAY_STEPS;
    }
    return has_room;
}

/* In the nearest free dead end. Where walls are few, the furthest free cell that is not out of the way will
 * do. */
static void place_shrine(Planner *planner, Cell origin) {
    Cell best = {0};
    path_search_start(planner->search, &planner->terrain, origin, planner->window);
    for (Cell cell; (best.depth == 0 || !is_dead_end(planner, best)) &&
                    path_search_next(planner->search, &cell) &&
                    path_search_steps(planner->search, cell) <= SIDE_WAY_STEPS;) {
        best = is_free(planner, cell) ? cell : best;
    }
    if (best.depth > 0) {
        planner->plan.shrines[planner->plan.shrine_count++] = best;
    }
}

/* By braziers, which lie in order along the way. The first depth has enough to teach with one. */
static void place_shrines(Planner *planner) {
    const DepthPlan *plan = &planner->plan;
    int first = plan->demand == DEMAND_BEACONS ? plan->task_count : 0;
    int count = MIN(plan->vault.depth, PLAN_SHRINES_MAX);
    for (int i = 0; i < count && plan->fire_count > first; i++) {
        place_shrine(planner, plan->fires[first + (plan->fire_count - first) * (i + 1) / (count + 1)].cell);
    }
}

/* The roomiest room of a vault that no journey comes near. */
static void place_camp(DepthPlan *plan, uint64_t seed) {
    VaultLayout layout;
    vault_layout_generate(&layout, seed, vault_site(seed, cell_shift(plan->vault, 16 * VAULT_SPACING, 0)));
    int best = 0;
    for (int room = 1; room < layout.room_count; room++) {
        Area area = layout.rooms[room];
        Area other = layout.rooms[best];
        best = MIN(area.width, area.height) * 16 + area.width + area.height >
                       MIN(other.width, other.height) * 16 + other.width + other.height
                   ? room
                   : best;
    }
    plan->camp_fire = vault_room_middle(&layout, best);
    plan->camp_cask = cell_shift(layout.sector, layout.rooms[best].x, layout.rooms[best].y);
}

/* The first depth has the plainest task. After it they take turns, from a start that the seed chooses. */
static GateDemand choose_demand(uint64_t seed, Depth depth) {
    unsigned turn = 0;
    for (Depth above = 1; above <= depth; above++) {
        turn += hall_warden(above) == THING_NONE;
    }
    return hall_warden(depth) != THING_NONE ? DEMAND_NONE
           : depth == 1                     ? DEMAND_BEACONS
                        : (GateDemand)((hash_mix(seed) % 2 ? turn + 2 : 2 * turn + 1) % DEMAND_NONE);
}

static void place_hall_fires(DepthPlan *plan) {
    for (int i = 0; plan->demand == DEMAND_NONE && i < HALL_SIDE * HALL_SIDE; i++) {
        Cell cell = hall_cell(plan->vault.depth, i);
        if (hall_tile(cell) == TILE_FIRE || hall_tile(cell) == TILE_COLD_FIRE) {
            plan->fires[plan->fire_count++] = (PlanFire){cell, THING_CRESSET};
        }
    }
}

DepthPlan depth_plan_make(MazeDesc maze, Depth depth) {
    Cell origin = {0, 0, depth};
    Planner planner = {.plan.vault = vault_site(maze.seed, origin),
                       .terrain.maze = maze_create(maze, CACHED_SECTORS),
                       .from_gate = path_search_create(2 * MARGIN + 1),
                       .search = path_search_create(2 * MARGIN + 1),
                       .random = {place_hash(maze.seed, PURPOSE_DEPTH_PLAN, origin)}};
    DepthPlan *plan = &planner.plan;
    plan->demand = choose_demand(maze.seed, depth);
    place_hall_fires(plan);
    plan->doorstep = vault_doorstep(maze_vault(planner.terrain.maze, plan->vault));
    planner.window = window_around(plan->doorstep, plan->doorstep, MARGIN);
    search_from(&planner, planner.from_gate, plan->doorstep);
    plan->landing = choose(&planner, landing_fault);
    choose_tasks(&planner);
    for (size_t i = 0; i <= plan->task_count; i++) {
        walk_leg(&planner, i == 0 ? plan->landing : plan->tasks[i - 1],
                 i < plan->task_count ? plan->tasks[i] : plan->doorstep);
    }
    for (size_t i = 0; i < plan->oil_count; i++) {
        plan->oil[i] = side_way(&planner, plan->oil[i], false);
    }
    for (int i = 0; i < FAR_FLASKS; i++) {
        Cell cell = choose(&planner, far_flask_fault);
        plan->oil[plan->oil_count++] = cell;
    }
    place_shrines(&planner);
    for (size_t i = 0; i < plan->remains_count; i++) {
        plan->remains[i] = side_way(&planner, plan->remains[i], true);
    }
    place_camp(plan, maze.seed);
    path_search_destroy(planner.from_gate);
    path_search_destroy(planner.search);
    maze_destroy(planner.terrain.maze);
    return *plan;
}
