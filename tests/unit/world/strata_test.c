#include "common/world/hazard.h"
#include "common/world/path_search.h"
#include "tests/support/test.h"

#include <stdlib.h>

#define EXPEDITION mode_rules(MODE_EXPEDITION)
#define SIDE (2 * SECTOR_SIZE)

static Maze *maze_of(uint64_t seed, Fixed density, int stratum_depths) {
    return maze_create((MazeDesc){seed, density, density, stratum_depths}, MAZE_VIEWER_SECTORS);
}

TEST(the_strata_follow_each_other_and_come_round_again) {
    const Stratum expected[] = {STRATUM_CATACOMBS, STRATUM_CISTERN, STRATUM_FOUNDRY, STRATUM_HOLLOW};
    for (int depth = 1; depth <= 36; depth++) {
        assert_int_equal(stratum_at(EXPEDITION, depth), expected[(depth - 1) / 3 % 4]);
        assert_int_equal(stratum_at(mode_rules(MODE_CLASSIC), depth), STRATUM_NONE);
    }
}

typedef struct Census {
    int walls, pillars, hazards;
} Census;

static Census count_features(int stratum_depths, Depth depth) {
    Maze *maze = maze_of(3, FIXED_ONE / 2, stratum_depths);
    Census census = {0};
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        Cell cell = {i % SIDE, i / SIDE, depth};
        Cell opposite = cell_shift(cell, -1, -1);
        int own = (maze_edge(maze, cell, SIDE_WEST) != EDGE_OPEN) +
                  (maze_edge(maze, cell, SIDE_NORTH) != EDGE_OPEN);
        census.walls += own;
        census.pillars += maze_has_post(maze, cell) && own == 0 &&
                          maze_edge(maze, opposite, SIDE_EAST) == EDGE_OPEN &&
                          maze_edge(maze, opposite, SIDE_SOUTH) == EDGE_OPEN;
        census.hazards += maze_has_hazard(maze, cell);
    }
    maze_destroy(maze);
    return census;
}

TEST(each_has_a_maze_of_its_own_and_classic_has_none_of_it) {
    Census catacombs = count_features(3, 2);
    Census cistern = count_features(3, 5);
    Census foundry = count_features(3, 8);
    Census hollow = count_features(3, 11);
    assert_true(hollow.walls < catacombs.walls * 6 / 10);
    assert_true(cistern.walls < catacombs.walls * 9 / 10 && cistern.pillars > 100);
    assert_between(100 * cistern.hazards / (SIDE * SIDE), 30, 60);
    assert_true(foundry.hazards > 3 * catacombs.hazards && catacombs.hazards > 0);
    assert_true(count_features(3, 9).hazards > count_features(3, 7).hazards);
    for (Depth depth = 1; depth <= 12; depth++) {
        Census classic = count_features(0, depth);
        assert_int_equal(classic.pillars + classic.hazards, 0);
    }
}

TEST(every_cell_can_be_reached_and_no_place_is_in_reach_of_two_hazards) {
    PathSearch *search = path_search_create(SECTOR_SIZE);
    for (uint32_t number = 0; number < 60; number++) {
        Terrain terrain = {
            .maze = maze_of(number, (Fixed)(number % 5 * FIXED_ONE / 4), EXPEDITION->stratum_depths)};
        Cell sector = vault_site(number, (Cell){.depth = (Depth)(1 + number % 12)});
        const ThingRow *row = thing_row(hazard_kind(terrain.maze, sector.depth));
        Fixed apart = 2 * MAX(row->radius, row->hazard.pull_reach);
        path_search_start(search, &terrain, sector, (Window){sector, SECTOR_SIZE, SECTOR_SIZE});
        for (int i = 0; i < SECTOR_SIZE * SECTOR_SIZE; i++) {
            Cell cell = cell_shift(sector, i % SECTOR_SIZE, i / SECTOR_SIZE);
            bool in_vault = maze_in_vault(terrain.maze, cell);
            assert_true(in_vault || path_search_reach(search, cell));
            if (row->hazard.damage > 0 && maze_has_hazard(terrain.maze, cell)) {
                Cell near[2];
                assert_int_equal(hazards_near(terrain.maze, cell_centre(cell), apart, near, 2), 1);
                assert_false(in_vault);
            }
        }
        maze_destroy(terrain.maze);
    }
    path_search_destroy(search);
}

TEST(a_vault_has_its_stratums_proportions_and_the_rooms_that_the_solver_was_tried_on) {
    int cells[STRATUM_COUNT] = {0};
    int lopsidedness[STRATUM_COUNT] = {0};
    for (uint64_t seed = 0; seed < 240; seed++) {
        Cell sector = vault_site(seed, (Cell){.depth = (Depth)(1 + seed % 12)});
        VaultLayout usual;
        VaultLayout own;
        vault_layout_generate(&usual, seed, sector);
        vault_layout_generate_in(&own, (MazeDesc){.seed = seed, .stratum_depths = 3}, sector);
        assert_int_equal(own.passage_count, usual.passage_count);
        for (int i = 0; i < own.passage_count; i++) {
            assert_true(own.passages[i].from == usual.passages[i].from &&
                        own.passages[i].to == usual.passages[i].to);
        }
        assert_between(own.bounds.x + own.bounds.width, 0, SECTOR_SIZE - 2);
        assert_between(own.bounds.y + own.bounds.height, 0, SECTOR_SIZE - 2);
        Area room = own.rooms[0];
        cells[stratum_at(EXPEDITION, sector.depth)] += room.width * room.height;
        lopsidedness[stratum_at(EXPEDITION, sector.depth)] += abs(room.width - room.height);
    }
    assert_true(cells[STRATUM_CISTERN] > cells[STRATUM_CATACOMBS] * 5 / 4);
    assert_true(lopsidedness[STRATUM_FOUNDRY] > 2 * lopsidedness[STRATUM_CATACOMBS]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strata_follow_each_other_and_come_round_again),
        cmocka_unit_test(each_has_a_maze_of_its_own_and_classic_has_none_of_it),
        cmocka_unit_test(a_vault_has_its_stratums_proportions_and_the_rooms_that_the_solver_was_tried_on),
        cmocka_unit_test(every_cell_can_be_reached_and_no_place_is_in_reach_of_two_hazards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
