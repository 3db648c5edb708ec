#include "common/content/modes.h"
#include "common/world/depth_plan.h"
#include "common/world/hazard.h"
#include "common/world/path_search.h"
#include "tests/support/test.h"

/* Each of twelve depths at each of five densities. */
#define PLANS 60

/* How far a player is taken to step aside for a flask. */
#define DETOUR_STEPS 8

typedef struct Walk {
    Terrain terrain;
    DepthPlan plan;
    PathSearch *search;
} Walk;

static Walk walk_start(uint32_t number) {
    Fixed density = (Fixed)(number % 5 * FIXED_ONE / 4);
    MazeDesc maze = {hash_mix(number), density, density, mode_rules(MODE_EXPEDITION)->stratum_depths};
    return (Walk){{.maze = maze_create(maze, 64)},
                  depth_plan_make(maze, (Depth)(1 + number % 12)),
                  path_search_create(PATH_SEARCH_MAX_SIDE)};
}

static void walk_end(Walk *walk) {
    maze_destroy(walk->terrain.maze);
    path_search_destroy(walk->search);
}

/* Leaves the search holding the way from `from`. */
static int steps_between(const Walk *walk, Cell from, Cell to) {
    path_search_start(walk->search, &walk->terrain, to,
                      window_around(walk->plan.doorstep, walk->plan.doorstep, 100));
    assert_true(path_search_reach(walk->search, from));
    return path_search_steps(walk->search, from);
}

TEST(a_party_lands_a_real_walk_from_the_vault_and_off_its_road) {
    int demands[DEMAND_COUNT] = {0};
    for (uint32_t number = 0; number < PLANS; number++) {
        Walk walk = walk_start(number);
        assert_between(steps_between(&walk, walk.plan.landing, walk.plan.doorstep), LANDING_NEAREST,
                       LANDING_FURTHEST);
        for (int i = 0; i < 9; i++) {
            assert_false(
                maze_in_vault(walk.terrain.maze, cell_shift(walk.plan.landing, i % 3 - 1, i / 3 - 1)));
        }
        for (size_t i = 0; i < walk.plan.fire_count; i++) {
            assert_false(hazard_threatens(walk.terrain.maze, walk.plan.fires[i].cell));
        }
        demands[walk.plan.demand]++;
        walk_end(&walk);
    }
    for (GateDemand demand = 0; demand < DEMAND_COUNT; demand++) {
        assert_true(demands[demand] >= PLANS / 6);
    }
}

/* Returns the fuel that is left after one step, and after fetching any flask that is near. */
static int step_with_torch(const Walk *walk, PathSearch *aside, Cell cell, uint32_t *taken, int fuel) {
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    /* Every step is taken to be through the stratum's water, if it has any. */
    const HazardRow *hazard = hazard_row(walk->terrain.maze, cell.depth);
    int step_ticks =
        FIXED_ONE / rules->walking_speed * 100 / (hazard_floods(hazard) ? hazard->wading_percent : 100) + 1;
    path_search_start(aside, &walk->terrain, cell, window_around(cell, cell, DETOUR_STEPS));
    for (size_t i = 0; i < walk->plan.oil_count && fuel < rules->torch_fuel_ticks * 3 / 4; i++) {
        Cell flask = walk->plan.oil[i];
        if (!(*taken >> i & 1) && path_search_reach(aside, flask) &&
            path_search_steps(aside, flask) <= DETOUR_STEPS) {
            *taken |= 1U << i;
            fuel -= 2 * path_search_steps(aside, flask) * step_ticks;
            assert_true(fuel > 0);
            fuel = MIN(fuel + thing_row(THING_OIL)->item.amount * TICKS_PER_SECOND, rules->torch_fuel_ticks);
        }
    }
    return fuel - step_ticks;
}

TEST(a_torch_that_is_never_shuttered_lasts_the_shortest_way_at_any_density) {
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    PathSearch *aside = path_search_create(2 * DETOUR_STEPS + 1);
    for (uint32_t number = 0; number < PLANS; number++) {
        Walk walk = walk_start(number);
        int fuel = rules->torch_fuel_ticks;
        uint32_t taken = 0;
        Cell cell = walk.plan.landing;
        for (size_t task = 0; task <= walk.plan.task_count; task++) {
            Cell goal = task < walk.plan.task_count ? walk.plan.tasks[task] : walk.plan.doorstep;
            for (int steps = steps_between(&walk, cell, goal); steps > 0; steps--) {
                cell = cell_beside(cell, path_search_way_back(walk.search, cell));
                fuel = step_with_torch(&walk, aside, cell, &taken, fuel);
                assert_true(fuel > 0);
            }
            fuel -=
                walk.plan.demand == DEMAND_BEACONS ? rules->kindling_fuel_ticks + rules->kindling_ticks : 0;
        }
        walk_end(&walk);
    }
    path_search_destroy(aside);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_party_lands_a_real_walk_from_the_vault_and_off_its_road),
        cmocka_unit_test(a_torch_that_is_never_shuttered_lasts_the_shortest_way_at_any_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
