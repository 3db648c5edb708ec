#include "common/world/maze.h"

#include "common/os/file.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Three sectors each way. */
enum { SPAN = 3 * SECTOR_SIZE };

static const Fixed densities[] = {0, FIXED_RATIO(3, 10), FIXED_ONE / 2, FIXED_RATIO(8, 10), FIXED_ONE};

static Maze *usual_maze(uint64_t seed, uint32_t cached_sectors) {
    return maze_create((MazeDesc){seed, FIXED_ONE / 2, FIXED_ONE / 2, 0}, cached_sectors);
}

/* Floods a square from its corner, which no vault covers. */
static void expect_reachable(Maze *maze, Cell corner, bool through_doors) {
    static bool reached[SPAN][SPAN];
    static Cell queue[SPAN * SPAN];
    memset(reached, 0, sizeof reached);
    reached[0][0] = true;
    queue[0] = corner;
    for (size_t next = 0, count = 1; next < count; next++) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Cell beside = cell_beside(queue[next], side);
            uint32_t x = beside.x - corner.x;
            uint32_t y = beside.y - corner.y;
            Edge edge = maze_edge(maze, queue[next], side);
            if (x < SPAN && y < SPAN && !reached[y][x] &&
                (edge == EDGE_OPEN || (edge == EDGE_DOOR && through_doors))) {
                reached[y][x] = true;
                queue[count++] = beside;
            }
        }
    }
    int in_vaults = 0;
    for (int i = 0; i < SPAN * SPAN; i++) {
        bool in_vault = maze_in_vault(maze, cell_shift(corner, i % SPAN, i / SPAN));
        assert_int_equal(reached[i / SPAN][i % SPAN], through_doors || !in_vault);
        in_vaults += in_vault;
    }
    assert_true(in_vaults > 0);
}

TEST(every_cell_is_reachable_at_any_density_and_place) {
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(densities) * COUNT_OF(densities); i++) {
        Maze *maze = maze_create((MazeDesc){random_next(&random), densities[i % 5], densities[i / 5], 0}, 32);
        const Cell corners[] = {
            {0U - SECTOR_SIZE, 0U - SECTOR_SIZE, 1},
            {(1U << 31) - SECTOR_SIZE, (1U << 31) - SECTOR_SIZE, DEPTH_MAX},
            sector_of((Cell){(uint32_t)random_next(&random), (uint32_t)random_next(&random), (Depth)(i + 1)}),
        };
        for (size_t place = 0; place < COUNT_OF(corners); place++) {
            expect_reachable(maze, corners[place], false);
            expect_reachable(maze, corners[place], true);
        }
        maze_destroy(maze);
    }
}

TEST(walls_do_not_depend_on_the_order_of_asking) {
    Maze *roomy = usual_maze(7, 1024);
    Maze *forgetful = usual_maze(7, 1);
    Random random = {2};
    for (int i = 0; i < 1500; i++) {
        Cell cell = cell_shift((Cell){.depth = (Depth)(1 + i % 2)}, random_between(&random, -100, 100),
                               random_between(&random, -100, 100));
        for (Side side = 0; side < SIDE_COUNT; side++) {
            assert_int_equal(maze_edge(roomy, cell, side),
                             maze_edge(forgetful, cell_beside(cell, side), side_opposite(side)));
        }
    }
    maze_destroy(roomy);
    maze_destroy(forgetful);
}

/* Among the cells of 16 by 16 sectors that lie `column` cells into their sector. */
static int wall_percent(Maze *maze, int column, Side side) {
    int walls = 0;
    for (int i = 0; i < 16 * 16 * SECTOR_SIZE; i++) {
        walls += maze_edge(maze, cell_shift((Cell){.depth = 1}, i / 512 * SECTOR_SIZE + column, i % 512),
                           side) == EDGE_WALL;
    }
    return walls * 100 / (16 * 16 * SECTOR_SIZE);
}

TEST(each_density_rules_its_direction_and_no_grid_shows) {
    Maze *maze = maze_create((MazeDesc){3, FIXED_RATIO(6, 10), FIXED_RATIO(1, 10), 0}, 512);
    assert_between(wall_percent(maze, 1, SIDE_WEST), 52, 62);
    assert_between(wall_percent(maze, 1, SIDE_NORTH), 7, 13);
    maze_destroy(maze);
    maze = maze_create((MazeDesc){3, FIXED_ONE, FIXED_ONE, 0}, 512);
    assert_between(wall_percent(maze, 0, SIDE_WEST) - wall_percent(maze, 2, SIDE_WEST), -6, 6);
    maze_destroy(maze);
}

TEST(every_vault_room_lies_between_entrance_and_exit) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        VaultLayout vault;
        vault_layout_generate(&vault, seed, vault_site(seed, (Cell){.depth = (Depth)(1 + seed % 20)}));
        assert_between(vault.room_count, VAULT_MIN_ROOMS, VAULT_MAX_ROOMS);
        uint64_t entered = 1;
        uint64_t left = UINT64_C(1) << (vault.room_count - 1);
        for (int i = 0; i < vault.passage_count; i++) {
            Passage passage = vault.passages[i];
            Cell cell = cell_shift(vault.sector, passage.doorway.x, passage.doorway.y);
            assert_true(passage.from < passage.to);
            assert_int_equal(vault_room_at(&vault, cell), passage.from);
            assert_int_equal(vault_room_at(&vault, cell_beside(cell, passage.doorway.side)), passage.to);
            assert_int_equal(vault_door_at(&vault, cell, passage.doorway.side), i);
            entered |= UINT64_C(1) << passage.to;
            left |= UINT64_C(1) << passage.from;
        }
        assert_int_equal(entered, (UINT64_C(1) << vault.room_count) - 1);
        assert_int_equal(left, entered);
        assert_int_equal(vault_room_at(&vault, cell_beside(vault_doorstep(&vault), vault.gate.side)), 0);
    }
}

/* Saves depend on these walls. A deliberate change raises GENERATOR_VERSION and pins the text printed here.
 */
TEST(a_known_seed_keeps_its_maze) {
    enum { CELLS = 40, WIDTH = 2 * CELLS + 1 };
    static char text[2 * CELLS * WIDTH + 1];
    Maze *maze = usual_maze(1, MAZE_VIEWER_SECTORS);
    Cell corner = cell_shift(vault_site(1, (Cell){.depth = 1}), -4, -4);
    memset(text, '\n', sizeof text - 1);
    for (int i = 0; i < CELLS * CELLS; i++) {
        Cell cell = cell_shift(corner, i % CELLS, i / CELLS);
        char *at = &text[i / CELLS * 2 * WIDTH + i % CELLS * 2];
        at[0] = maze_has_post(maze, cell) ? '#' : '.';
        at[1] = ".#D"[maze_edge(maze, cell, SIDE_NORTH)];
        at[WIDTH] = ".#D"[maze_edge(maze, cell, SIDE_WEST)];
        at[WIDTH + 1] = '.';
    }
    maze_destroy(maze);
    Problem problem;
    char *pinned =
        file_read(GLOAM_SOURCE_DIR "/tests/unit/world/maze_seed_1.txt", sizeof text, NULL, &problem);
    bool same = pinned && strcmp(text, pinned) == 0;
    free(pinned);
    if (!same) {
        puts(text);
    }
    assert_true(same);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_is_reachable_at_any_density_and_place),
        cmocka_unit_test(walls_do_not_depend_on_the_order_of_asking),
        cmocka_unit_test(each_density_rules_its_direction_and_no_grid_shows),
        cmocka_unit_test(every_vault_room_lies_between_entrance_and_exit),
        cmocka_unit_test(a_known_seed_keeps_its_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
