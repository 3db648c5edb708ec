#include "common/render/materials.h"
#include "common/world/hazard.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <math.h>
#include <stdlib.h>

#define STRATA (STRATUM_COUNT - 1)
#define PIXELS (STUDIO_WIDTH * STUDIO_HEIGHT)

typedef enum Spot { SPOT_CORRIDOR, SPOT_VAULT, SPOT_CAMP, SPOT_COUNT } Spot;

/* With all the walls standing along x, every depth has the same straight corridor. */
static Maze *straight_maze(void) {
    return maze_create((MazeDesc){.seed = 7, .density_y = FIXED_ONE, .stratum_depths = 3},
                       MAZE_VIEWER_SECTORS);
}

static void stand(Studio *studio, Maze *maze, Cell cell, float heading) {
    scene_start(&studio->scene, (Terrain){.maze = maze}, cell_centre(cell), heading);
    studio_darken(studio, 150);
}

/* A cell's distance from a wall, and facing it. */
static void face_wall(Studio *studio, Maze *maze, Depth depth, Spot spot) {
    Cell cell = {0, 0, depth};
    if (spot == SPOT_CORRIDOR) {
        while (maze_edge(maze, cell, SIDE_NORTH) != EDGE_WALL) {
            cell.x++;
        }
    } else {
        const VaultLayout *vault = maze_vault(maze, vault_site(maze_desc(maze).seed, cell));
        cell = cell_shift(vault->sector, vault->bounds.x + 1, vault->bounds.y);
    }
    stand(studio, maze, cell, TURN_RADIANS * 3 / 4);
    studio->scene.darkness.is_camp = spot == SPOT_CAMP;
}

/* How each pixel's brightness differs from that of one a little below and beside it, so that neither a tint
 * nor the fall of the light counts. */
static void find_detail(Frame frame, float detail[PIXELS]) {
    for (int i = 0; i < PIXELS; i++) {
        int x = i % STUDIO_WIDTH;
        int y = i / STUDIO_WIDTH;
        uint32_t other = pixel_at(frame, MIN(x + 5, STUDIO_WIDTH - 1), MIN(y + 5, STUDIO_HEIGHT - 1));
        detail[i] = (float)(pixel_difference(pixel_at(frame, x, y), 0xff000000U) -
                            pixel_difference(other, 0xff000000U));
    }
}

static double likeness(const float *a, const float *b) {
    double sums[3] = {0};
    for (int i = 0; i < PIXELS; i++) {
        sums[0] += (double)(a[i] * b[i]);
        sums[1] += (double)(a[i] * a[i]);
        sums[2] += (double)(b[i] * b[i]);
    }
    return sums[0] / sqrt(sums[1] * sums[2]);
}

static void no_two_walls_are_one_pattern_in_another_tint(void **state) {
    Studio *studio = *state;
    Maze *maze = straight_maze();
    float(*details)[PIXELS] = allocate(STRATA * SPOT_COUNT, sizeof *details);
    for (int i = 0; i < STRATA * SPOT_COUNT; i++) {
        face_wall(studio, maze, (Depth)(1 + i / SPOT_COUNT * 3), (Spot)(i % SPOT_COUNT));
        studio_draw_before(studio);
        assert_true(frame_brightness(studio->before) > 8);
        find_detail(studio->before, details[i]);
        for (int earlier = 0; earlier < i; earlier++) {
            assert_true(likeness(details[earlier], details[i]) < 0.3);
        }
    }
    free(details);
    maze_destroy(maze);
}

static void water_moves_and_dry_ground_does_not(void **state) {
    Studio *studio = *state;
    Maze *maze = straight_maze();
    for (int is_wet = 0; is_wet < 2; is_wet++) {
        Cell cell = {0, 1, 4};
        while (maze_has_hazard(maze, cell) != is_wet ||
               maze_has_hazard(maze, cell_shift(cell, 1, 0)) != is_wet ||
               maze_edge(maze, cell, SIDE_EAST) != EDGE_OPEN) {
            cell.x++;
        }
        stand(studio, maze, cell, 0);
        studio->scene.no_flashes = true;
        studio_draw_before(studio);
        studio->scene.terrain.tick += 20;
        studio_changes(studio, 0);
        int changes = 0;
        for (int i = 0; i < 40 * 10; i++) {
            int x = STUDIO_WIDTH / 2 - 20 + i % 40;
            int y = STUDIO_HEIGHT - 1 - i / 40;
            changes += pixel_difference(pixel_at(studio->before, x, y), pixel_at(studio->after, x, y)) > 2;
        }
        assert_true(is_wet ? changes > 40 : changes == 0);
    }
    maze_destroy(maze);
}

static void a_stratum_that_was_prepared_is_not_painted_again(void **state) {
    (void)state;
    WorkerPool *pool = worker_pool_create(1);
    StratumAtlas late = {0};
    StratumAtlas early = {0};
    materials_prepare(&early, STRATUM_FOUNDRY);
    /* A frame of another stratum must leave it alone. */
    materials_of_stratum(&early, STRATUM_HOLLOW, pool);
    task_finish(&early.painter);
    const uint32_t *prepared = early.next.block;
    const uint32_t *texels = materials_of_stratum(&early, STRATUM_FOUNDRY, pool);
    assert_ptr_equal(texels, prepared + COLUMN_PADDING);
    assert_memory_equal(texels, materials_of_stratum(&late, STRATUM_FOUNDRY, pool),
                        sizeof *texels * MATERIAL_COUNT * MATERIAL_TEXELS);
    materials_prepare(&early, STRATUM_FOUNDRY);
    assert_null(early.painter);

    /* The program may end while a stratum is being painted. */
    materials_prepare(&early, STRATUM_HOLLOW);
    materials_clear(&early);
    materials_clear(&late);
    worker_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_walls_are_one_pattern_in_another_tint),
        cmocka_unit_test(water_moves_and_dry_ground_does_not),
        cmocka_unit_test(a_stratum_that_was_prepared_is_not_painted_again),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
