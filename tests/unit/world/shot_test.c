#include "common/world/shot.h"

#include "common/world/ray.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"
#include "tests/unit/world/places.h"

#include <stdlib.h>

TEST(a_shot_exactly_through_a_post_is_stopped) {
    Terrain terrain = usual_terrain();
    int posts = 0;
    for (int i = 0; i < 20 * 20 * 4; i++) {
        Cell corner = cell_shift((Cell){.depth = 1}, i / 4 % 20 - 10, i / 80 - 10);
        Angle heading = (Angle)(i % 4 * ANGLE_QUARTER + ANGLE_QUARTER / 2);
        Offset ahead = offset_toward(heading);
        Offset back = {ahead.x > 0 ? -FIXED_ONE / 2 : FIXED_ONE / 2,
                       ahead.y > 0 ? -FIXED_ONE / 2 : FIXED_ONE / 2};
        Body body = body_at(position_add(cell_corner(corner), back), heading);
        Position beyond = position_add(cell_corner(corner), (Offset){-back.x, -back.y});
        bool has_post = maze_has_post(terrain.maze, corner);
        assert_int_equal(shot_of_body(&body, VIEW_DISTANCE, &terrain).reach < offset_length(back), has_post);
        assert_int_equal(ray_is_clear(&terrain, body.position, beyond), !has_post);
        posts += has_post;
    }
    assert_between(posts, 800, 1599);
    maze_destroy(terrain.maze);
}

/* With the walls grown by `margin`. */
static bool is_in_wall(const Terrain *terrain, Position point, Fixed margin) {
    Fixed half = WALL_HALF_THICKNESS + margin;
    for (int i = 0; i < 9; i++) {
        Cell cell = cell_shift(position_cell(point), i % 3 - 1, i / 3 - 1);
        Offset at = position_offset(cell_corner(cell), point);
        if ((abs(at.x) <= half && at.y >= -half && at.y <= FIXED_ONE + half &&
             terrain_blocks(terrain, cell, SIDE_WEST)) ||
            (abs(at.y) <= half && at.x >= -half && at.x <= FIXED_ONE + half &&
             terrain_blocks(terrain, cell, SIDE_NORTH))) {
            return true;
        }
    }
    return false;
}

TEST(a_shot_ends_on_the_first_wall) {
    Terrain terrain = usual_terrain();
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        Offset place = {random_between(&random, -20, 20) * FIXED_ONE + random_between(&random, -20000, 20000),
                        random_between(&random, -20, 20) * FIXED_ONE +
                            random_between(&random, -20000, 20000)};
        Body body =
            body_at(position_add(cell_centre((Cell){.depth = 1}), place), (Angle)random_next(&random));
        Shot shot = shot_of_body(&body, VIEW_DISTANCE, &terrain);
        assert_true(shot.reach == VIEW_DISTANCE || is_in_wall(&terrain, shot_end(&shot), 64));
        for (Fixed along = 0; along < shot.reach; along += WALL_HALF_THICKNESS / 2) {
            assert_false(
                is_in_wall(&terrain, position_add(shot.origin, offset_scale(shot.direction, along)), -64));
        }
    }
    maze_destroy(terrain.maze);
}

TEST(the_floor_and_ceiling_stop_a_shot) {
    Terrain terrain = {.maze = maze_create((MazeDesc){1, 0, 0, 0}, MAZE_VIEWER_SECTORS)};
    Body body = body_at(cell_centre((Cell){0, 0, 1}), 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        body.pitch = (int8_t)(sign * PITCH_SCALE / 4);
        Shot shot = shot_of_body(&body, VIEW_DISTANCE, &terrain);
        assert_int_equal(shot.reach, 2 * FIXED_ONE);
        assert_int_equal(shot_end_height(&shot), sign < 0 ? 0 : FIXED_ONE);
    }
    maze_destroy(terrain.maze);
}

TEST(a_shot_meets_only_the_nearest_target_in_its_way) {
    Position origin = cell_centre((Cell){UINT32_MAX, 0, 1});
    Shot shot = {.origin = origin, .direction = {FIXED_ONE, 0}, .reach = 5 * FIXED_ONE};
    Fixed radius = FIXED_ONE / 4;
    Position ahead = position_add(origin, (Offset){3 * FIXED_ONE, 0});
    assert_false(shot_stop_at_ghost(&shot, position_add(origin, (Offset){-FIXED_ONE, 0}), radius));
    assert_false(shot_stop_at_ghost(&shot, position_add(ahead, (Offset){0, radius + 1}), radius));
    assert_false(shot_stop_at_ghost(&shot, (Position){ahead.x, ahead.y, 2}, radius));
    shot.slope = FIXED_ONE / 10;
    assert_false(shot_stop_at_ghost(&shot, ahead, radius));
    assert_true(shot_stop_at_hunter(&shot, ahead, radius));
    assert_int_equal(shot.reach, 3 * FIXED_ONE - radius);
    assert_false(shot_stop_at_hunter(&shot, position_add(ahead, (Offset){FIXED_ONE, 0}), radius));
    assert_true(shot_stop_at_ghost(&shot, origin, radius));
    assert_int_equal(shot.reach, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_exactly_through_a_post_is_stopped),
        cmocka_unit_test(a_shot_ends_on_the_first_wall),
        cmocka_unit_test(the_floor_and_ceiling_stop_a_shot),
        cmocka_unit_test(a_shot_meets_only_the_nearest_target_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
