/* The step through a wall, and the wayside shrines of a plan. */
#include "common/world/ability.h"
#include "common/world/depth_plan.h"
#include "common/world/path_search.h"
#include "tests/support/test.h"

#define TRIES 6000
#define MARGIN 70

static MazeDesc maze_of(uint64_t seed) {
    return (MazeDesc){seed, FIXED_ONE / 2, FIXED_ONE / 2, mode_rules(MODE_EXPEDITION)->stratum_depths};
}

static BodyStats stepping_stats(void) {
    BodyStats stats = body_stats(mode_rules(MODE_EXPEDITION), THING_PISTOL);
    stats.ability_ticks = 100;
    stats.abilities |= CAN_USE_ABILITY | STEPS_THROUGH_WALLS;
    return stats;
}

static Body random_body(Random *random, Cell middle, const Terrain *terrain) {
    int32_t dx = random_between(random, -24, 24);
    Body body = {.position = cell_centre(cell_shift(middle, dx, random_between(random, -24, 24)))};
    BodyStats stats = stepping_stats();
    Input walk = {.heading = (Angle)random_next(random), .forward = INPUT_STRIDE};
    for (int ticks = random_between(random, 0, 20); ticks > 0; ticks--) {
        body_step(&body, walk, &stats, terrain);
    }
    body.velocity = (Offset){0};
    return body;
}

TEST(a_step_ends_clear_of_walls_and_outside_vaults_with_a_way_to_the_gate) {
    PathSearch *search = path_search_create(2 * MARGIN + 1);
    BodyStats stats = stepping_stats();
    for (Depth depth = 1; depth <= 12; depth++) {
        DepthPlan plan = depth_plan_make(maze_of(depth), depth);
        Terrain terrain = {.maze = maze_create(maze_of(depth), 64)};
        path_search_start(search, &terrain, plan.doorstep,
                          window_around(plan.doorstep, plan.doorstep, MARGIN));
        Random random = {depth};
        int steps = 0;
        int refusals_in_vaults = 0;
        for (int i = 0; i < TRIES; i++) {
            Body before = random_body(&random, i % 8 ? plan.doorstep : plan.camp_fire, &terrain);
            Body body = before;
            Input input = {.heading = (Angle)random_next(&random), .ability = true};
            body_step(&body, input, &stats, &terrain);
            bool was_in_vault = maze_in_vault(terrain.maze, position_cell(before.position));
            if (body.ability_ticks == 0) {
                assert_true(position_within(before.position, body.position, FIXED_ONE / 64));
                refusals_in_vaults += was_in_vault;
                continue;
            }
            steps++;
            assert_false(was_in_vault || maze_in_vault(terrain.maze, position_cell(body.position)));
            assert_false(cell_equal(position_cell(before.position), position_cell(body.position)));
            assert_true(i % 8 == 0 || path_search_reach(search, position_cell(body.position)));
            assert_true(
                position_equal(body_keep_off_walls(body.position, (Offset){0}, &terrain), body.position));
        }
        assert_true(steps > TRIES / 20 && refusals_in_vaults > TRIES / 100);
        maze_destroy(terrain.maze);
    }
    path_search_destroy(search);
}

TEST(an_ability_cannot_be_used_again_until_its_cooldown_is_over) {
    Terrain terrain = {.maze = maze_create(maze_of(1), 16)};
    BodyStats stats = stepping_stats();
    stats.abilities &= ~(uint32_t)STEPS_THROUGH_WALLS;
    Body body = {.position = cell_centre((Cell){.depth = 1})};
    int uses = 0;
    for (int tick = 0; tick < 300; tick++) {
        uint16_t before = body.ability_ticks;
        body_step(&body, (Input){.ability = true}, &stats, &terrain);
        uses += body.ability_ticks > before;
    }
    assert_int_equal(uses, 3);
    maze_destroy(terrain.maze);
}

TEST(most_depths_have_their_shrines_and_each_can_be_reached) {
    PathSearch *search = path_search_create(2 * MARGIN + 1);
    int shrines = 0;
    for (Depth depth = 2; depth <= 41; depth++) {
        DepthPlan plan = depth_plan_make(maze_of(depth), depth % 11 + 2);
        Terrain terrain = {.maze = maze_create(maze_of(depth), 64)};
        path_search_start(search, &terrain, plan.landing,
                          window_around(plan.doorstep, plan.doorstep, MARGIN));
        for (size_t i = 0; i < plan.shrine_count; i++, shrines++) {
            assert_true(path_search_reach(search, plan.shrines[i]));
        }
        maze_destroy(terrain.maze);
    }
    assert_true(shrines >= 60);
    path_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_ends_clear_of_walls_and_outside_vaults_with_a_way_to_the_gate),
        cmocka_unit_test(an_ability_cannot_be_used_again_until_its_cooldown_is_over),
        cmocka_unit_test(most_depths_have_their_shrines_and_each_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
