#include "common/world/body.h"

#include "tests/support/classic.h"
#include "tests/support/test.h"
#include "tests/unit/world/places.h"

#include <stdlib.h>

/* Measures to every wall around, without the shortcuts that classic_body_step takes. */
static void expect_clear_of_walls(const Terrain *terrain, Position position) {
    for (int i = 0; i < 9; i++) {
        Cell cell = cell_shift(position_cell(position), i % 3 - 1, i / 3 - 1);
        Offset from = position_offset(cell_corner(cell), position);
        Offset to_west = {from.x, from.y - CLAMP(from.y, 0, FIXED_ONE)};
        Offset to_north = {from.x - CLAMP(from.x, 0, FIXED_ONE), from.y};
        assert_false(offset_square(to_west) < fixed_square(BODY_RADIUS) &&
                     terrain_blocks(terrain, cell, SIDE_WEST));
        assert_false(offset_square(to_north) < fixed_square(BODY_RADIUS) &&
                     terrain_blocks(terrain, cell, SIDE_NORTH));
    }
}

static void walk(Body *body, Input input, int ticks, const Terrain *terrain) {
    for (int i = 0; i < ticks; i++) {
        Position before = body->position;
        classic_body_step(body, input, terrain);
        /* Clear before and after so short a step, it cannot have passed through anything. */
        assert_true(position_within(before, body->position, CLASSIC->walking_speed * 5 / 4));
        expect_clear_of_walls(terrain, body->position);
    }
}

static Input toward(Angle heading) {
    return (Input){.heading = heading, .forward = INPUT_STRIDE};
}

TEST(no_inputs_put_a_body_in_a_wall_or_shut_door) {
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        MazeDesc desc = {random_next(&random), random_between(&random, 0, FIXED_ONE),
                         random_between(&random, 0, FIXED_ONE), 0};
        Terrain terrain = {.maze = maze_create(desc, MAZE_VIEWER_SECTORS)};
        const VaultLayout *vault = maze_vault(terrain.maze, vault_site(desc.seed, (Cell){.depth = 1}));
        const Cell starts[] = {
            {0, 0, 1}, {1U << 31, 1U << 31, 2}, vault_doorstep(vault), vault_room_middle(vault, 1)};
        Body body = body_at(cell_centre(starts[round % 4]), 0);
        for (int move = 0; move < 150; move++) {
            /* Exact eighths of a turn meet corners and wall ends dead on. */
            Angle heading = (Angle)(random_next(&random) & (move % 2 ? 0xffff : 0xe000));
            Input input = {.heading = heading,
                           .forward = (int8_t)random_between(&random, -INPUT_STRIDE, INPUT_STRIDE),
                           .strafe = (int8_t)(random_between(&random, -1, 1) * INPUT_STRIDE)};
            walk(&body, input, random_between(&random, 1, 60), &terrain);
        }
        maze_destroy(terrain.maze);
    }
}

TEST(walking_has_inertia_and_diagonals_are_no_faster) {
    Terrain terrain = {.maze = maze_create((MazeDesc){1, 0, 0, 0}, MAZE_VIEWER_SECTORS)};
    Body body = body_at(cell_centre((Cell){0, 0, 1}), 0);
    Input diagonal = {.heading = ANGLE_HALF + 5000, .forward = INPUT_STRIDE, .strafe = INPUT_STRIDE};
    walk(&body, diagonal, 1, &terrain);
    assert_between(offset_length(body.velocity), 1, CLASSIC->walking_speed / 2);
    walk(&body, diagonal, 40, &terrain);
    assert_between(offset_length(body.velocity), CLASSIC->walking_speed - 4, CLASSIC->walking_speed + 1);
    walk(&body, (Input){0}, 40, &terrain);
    assert_int_equal(offset_length(body.velocity), 0);
    maze_destroy(terrain.maze);
}

TEST(a_body_slides_along_a_wall) {
    Terrain terrain = usual_terrain();
    Cell cell = find_cell(terrain.maze, 1 << SIDE_NORTH, 1 << SIDE_EAST);
    Position start = position_add(cell_corner(cell), (Offset){BODY_RADIUS, BODY_RADIUS});
    Body body = body_at(start, 0);
    walk(&body, toward((Angle)(-ANGLE_QUARTER / 2)), 20, &terrain);
    Offset moved = position_offset(start, body.position);
    assert_int_equal(moved.y, 0);
    assert_between(moved.x, 10 * CLASSIC->walking_speed, 15 * CLASSIC->walking_speed);
    maze_destroy(terrain.maze);
}

TEST(a_wall_end_met_head_on_is_rounded) {
    Terrain terrain = usual_terrain();
    Position post = cell_corner(find_wall_end(terrain.maze));
    for (int aside = -8; aside <= 8; aside++) {
        Body body = body_at(position_add(post, (Offset){-FIXED_ONE / 2, aside * abs(aside) * 16}), 0);
        walk(&body, toward(0), TICKS_PER_SECOND, &terrain);
        assert_true(position_offset(post, body.position).x > 0);
    }
    maze_destroy(terrain.maze);
}

TEST(pushing_into_a_corner_for_minutes_changes_nothing) {
    Terrain terrain = usual_terrain();
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Cell cell = find_cell(terrain.maze, 1U << side | 1U << (side + 1) % SIDE_COUNT, 0);
        Input push = toward((Angle)(side * ANGLE_QUARTER + ANGLE_QUARTER / 2));
        Body body = body_at(cell_centre(cell), 0);
        walk(&body, push, TICKS_PER_SECOND, &terrain);
        Body settled = body;
        walk(&body, push, 5 * 60 * TICKS_PER_SECOND, &terrain);
        assert_true(body_equal(&body, &settled));
        walk(&body, toward((Angle)(push.heading + ANGLE_HALF)), 10, &terrain);
        assert_false(position_within(body.position, settled.position, 2 * CLASSIC->walking_speed));
    }
    maze_destroy(terrain.maze);
}

static const VaultDoors *the_doors(const void *owner, Cell sector) {
    const VaultDoors *doors = owner;
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

TEST(a_door_admits_nobody_until_it_is_fully_open) {
    Terrain terrain = usual_terrain();
    VaultLayout vault =
        *maze_vault(terrain.maze, vault_site(maze_desc(terrain.maze).seed, (Cell){.depth = 1}));
    VaultDoors doors = {.sector = vault.sector, .opening = UINT64_C(1) << VAULT_GATE, .opening_tick = 100};
    terrain = (Terrain){terrain.maze, the_doors, &doors, 99};
    Body body = body_at(cell_centre(vault_doorstep(&vault)), 0);
    Input inward = toward((Angle)(vault.gate.side * ANGLE_QUARTER));
    walk(&body, inward, 60, &terrain);
    assert_int_equal(vault_room_at(&vault, position_cell(body.position)), -1);
    terrain.tick = 100;
    walk(&body, inward, 20, &terrain);
    assert_int_equal(vault_room_at(&vault, position_cell(body.position)), 0);
    maze_destroy(terrain.maze);
}

static int ticks_to_next_shot(Body *body, const Terrain *terrain) {
    int ticks = 1;
    while (!classic_body_step(body, (Input){.fire = true}, terrain) && ticks < 1000) {
        ticks++;
    }
    return ticks;
}

TEST(the_weapon_keeps_its_pace_and_reloads) {
    Terrain terrain = usual_terrain();
    Body body = body_at(cell_centre((Cell){0, 0, 1}), 0);
    walk(&body, (Input){.reload = true}, 1, &terrain);
    assert_int_equal(ticks_to_next_shot(&body, &terrain), 1);
    for (int shot = 1; shot < PISTOL->magazine; shot++) {
        assert_int_equal(ticks_to_next_shot(&body, &terrain), PISTOL->shot_ticks);
    }
    assert_int_equal(body.ammo, 0);
    assert_int_equal(ticks_to_next_shot(&body, &terrain), PISTOL->reload_ticks + 1);
    walk(&body, (Input){.reload = true}, 1, &terrain);
    assert_int_equal(ticks_to_next_shot(&body, &terrain), PISTOL->reload_ticks + 1);
    assert_int_equal(body.ammo, PISTOL->magazine - 1);
    maze_destroy(terrain.maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_inputs_put_a_body_in_a_wall_or_shut_door),
        cmocka_unit_test(walking_has_inertia_and_diagonals_are_no_faster),
        cmocka_unit_test(a_body_slides_along_a_wall),
        cmocka_unit_test(a_wall_end_met_head_on_is_rounded),
        cmocka_unit_test(pushing_into_a_corner_for_minutes_changes_nothing),
        cmocka_unit_test(a_door_admits_nobody_until_it_is_fully_open),
        cmocka_unit_test(the_weapon_keeps_its_pace_and_reloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
