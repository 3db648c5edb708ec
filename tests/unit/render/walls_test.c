/* The wall that each column shows, before any pixel is drawn. */
#include "common/os/aligned.h"
#include "common/render/plan.h"
#include "common/world/ray.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#define WIDTH 1920
#define HEIGHT 1080

static Plan *plan;

static int open_plan(void **state) {
    plan = allocate_aligned(1, sizeof *plan);
    plan->strip_count = WIDTH / TILE;
    plan->faces = allocate(WIDTH, sizeof(Face));
    plan->strips = allocate_aligned(WIDTH / TILE, sizeof(Strip));
    return studio_open(state);
}

static int close_plan(void **state) {
    free(plan->faces);
    free(plan->strips);
    free(plan);
    return studio_close(state);
}

static void measure(const Scene *scene) {
    plan->view = view_of(scene, WIDTH, HEIGHT);
    cell_grid_update(&plan->grid, scene);
    plan->face_count = faces_find(plan->faces, scene, &plan->view, &plan->grid);
    kernel_baseline.measure_walls(plan);
}

static void a_flat_wall_has_no_fisheye(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    measure(&studio->scene);
    /* At 90 degrees the focal length is half the width, and the wall's face is 7/16 of a cell away. */
    float half_height = 0.5F * 960 * 16 / 7;
    for (int x = 0; x < WIDTH; x++) {
        assert_float_equal(plan->strips[x / TILE].top[x % TILE], 540 - half_height, 0.05F);
        assert_float_equal(plan->strips[x / TILE].bottom[x % TILE], 540 + half_height, 0.05F);
    }
}

static float depth_by_ray(const Scene *scene, int x) {
    double slope = (x + 0.5 - 960) / 960;
    double east = cosf(scene->camera.heading);
    double south = sinf(scene->camera.heading);
    Offset way = {(Fixed)((east - slope * south) * FIXED_ONE), (Fixed)((south + slope * east) * FIXED_ONE)};
    Ray ray =
        ray_start(&scene->terrain, scene->camera.position, way, (Fixed)(VIEW_DISTANCE / hypot(1, slope)));
    RayHit hit;
    return ray_next(&ray, &hit) ? fixed_cells(hit.distance) : VIEW_CELLS;
}

static void check_columns_against_rays(Studio *studio, Fixed density) {
    const uint32_t places[] = {0, 2000000000, INT32_MAX - 2, UINT32_MAX - 2};
    Random random = {1};
    Maze *maze = maze_create((MazeDesc){3, density, density, 0}, MAZE_VIEWER_SECTORS);
    int wrong = 0;
    for (size_t i = 0; i < 40; i++) {
        uint32_t place = places[i % COUNT_OF(places)];
        Position position =
            cell_centre((Cell){place + random_below(&random, 6), place + random_below(&random, 6), 1});
        Offset aside = {random_between(&random, -14000, 14000), random_between(&random, -14000, 14000)};
        scene_start(&studio->scene, (Terrain){.maze = maze}, position_add(position, aside),
                    angle_radians((Angle)random_next(&random)));
        measure(&studio->scene);
        for (int x = 0; x < WIDTH; x++) {
            wrong +=
                fabsf(plan->strips[x / TILE].depth[x % TILE] / depth_by_ray(&studio->scene, x) - 1) > 0.005F;
        }
    }
    /* Rounding may put a ray on either side of a corner. */
    assert_between(wrong, 0, 8);
    maze_destroy(maze);
}

static void each_column_shows_what_its_own_ray_meets_anywhere(void **state) {
    check_columns_against_rays(*state, FIXED_ONE / 5);
}

static void no_lone_wall_is_missed_in_the_open(void **state) {
    check_columns_against_rays(*state, FIXED_ONE / 100);
}

static int columns_past_the_gate(const Scene *scene) {
    measure(scene);
    int count = 0;
    for (int x = 0; x < WIDTH; x++) {
        count += plan->strips[x / TILE].depth[x % TILE] > 0.44F;
    }
    return count;
}

static void a_door_parts_in_the_middle(void **state) {
    Studio *studio = *state;
    studio_at_gate(studio);
    assert_int_equal(columns_past_the_gate(&studio->scene), 0);
    studio->doors =
        (VaultDoors){.opening = UINT64_MAX, .opening_tick = studio->scene.terrain.tick + TELEGRAPH_TICKS / 2};
    assert_between(columns_past_the_gate(&studio->scene), WIDTH / 2 - 2, WIDTH / 2 + 2);
    assert_true(plan->strips[WIDTH / TILE / 2].depth[0] > 1);
    studio->scene.tick_fraction = 0.9F;
    assert_between(columns_past_the_gate(&studio->scene), WIDTH * 55 / 100 - 2, WIDTH * 55 / 100 + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_wall_has_no_fisheye),
        cmocka_unit_test(each_column_shows_what_its_own_ray_meets_anywhere),
        cmocka_unit_test(no_lone_wall_is_missed_in_the_open),
        cmocka_unit_test(a_door_parts_in_the_middle),
    };
    return cmocka_run_group_tests(tests, open_plan, close_plan);
}
