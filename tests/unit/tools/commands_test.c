/* The commands, run from their arguments in a folder of their own. */
#include "client/tools/bench_scenes.h"
#include "client/tools/commands.h"
#include "client/tools/scenery.h"
#include "common/render/renderer.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <jansson.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaves what it prints in the file "said". */
static int run(const Command *command, const char *arguments) {
    char line[256];
    snprintf(line, sizeof line, "gloam %s", arguments);
    char *words[24];
    int count = 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    fflush(stdout);
    int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    int said = open("said", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(said, STDOUT_FILENO);
    dup2(said, STDERR_FILENO);
    int status = command_main(command, count, words);
    fflush(stdout);
    for (int i = 0; i < 2; i++) {
        dup2(kept[i], STDOUT_FILENO + i);
        close(kept[i]);
    }
    close(said);
    return status;
}

/* How many of a PNG's pixels have a colour. Also checks its size. */
static int count_in_png(const char *path, unsigned width, unsigned height, uint32_t colour) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    image.format = PNG_FORMAT_BGRA;
    uint32_t *pixels = allocate(width * height, sizeof *pixels);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    int count = 0;
    for (unsigned i = 0; i < width * height; i++) {
        count += pixels[i] == colour;
    }
    free(pixels);
    return count;
}

TEST(a_shot_of_an_expedition_is_black_beyond_the_torch) {
    assert_int_equal(run(&shot_command, "--seed 1 --depth 4 --size 160x90 --out a.png"), 0);
    assert_between(count_in_png("a.png", 160, 90, 0xff000000U), 0, 500);
    assert_int_equal(
        run(&shot_command,
            "--seed 1 --depth 4 --size 160x90 --mode expedition --place landing --oil 0 --out a.png"),
        0);
    assert_between(count_in_png("a.png", 160, 90, 0xff000000U), 4000, 13000);
    assert_int_not_equal(run(&shot_command, "--seed 1 --place camp --out a.png"), 0);
    assert_non_null(strstr(scratch_read("said"), "need --mode expedition"));
}

TEST(the_text_map_shows_the_walls_asked_for) {
    assert_int_equal(
        run(&map_command,
            "--seed 9 --depth 2 --at -20,4294967290 --size 40 --wall-density-x 0.25 --out a.txt"),
        0);
    const char *text = scratch_read("a.txt");
    assert_int_equal(strlen(text), 81 * 82);
    Maze *maze = maze_create((MazeDesc){9, FIXED_ONE / 4, FIXED_ONE / 2, 0}, MAZE_VIEWER_SECTORS);
    for (int y = 0; y < 40; y++) {
        for (int x = 0; x < 40; x++) {
            Cell cell = cell_shift((Cell){0, 0, 2}, x - 20, y - 6);
            const char *middle = &text[(2 * y + 1) * 82 + 2 * x + 1];
            assert_int_not_equal(*middle, '#');
            assert_int_equal(middle[1] == '#', maze_edge(maze, cell, SIDE_EAST) == EDGE_WALL);
            assert_int_equal(middle[82] == '#', maze_edge(maze, cell, SIDE_SOUTH) == EDGE_WALL);
            assert_int_equal(middle[-83] == '#', maze_has_post(maze, cell));
        }
    }
    maze_destroy(maze);
}

TEST(the_text_map_shows_a_vault) {
    assert_int_equal(run(&map_command, "--seed 1 --out a.txt"), 0);
    const char *text = scratch_read("a.txt");
    assert_true(strchr(text, 'G') && strchr(text, 'G') == strrchr(text, 'G'));
    assert_true(strchr(text, 'O') && strchr(text, 'O') == strrchr(text, 'O'));
    assert_true(strchr(text, '+') && strchr(text, '.'));
}

TEST(ghost_paths_are_drawn_on_request) {
    const uint32_t ghost_red = 0xffff3848;
    assert_int_equal(run(&map_command, "--seed 1 --size 16 --out a.png"), 0);
    assert_int_equal(count_in_png("a.png", 516, 516, ghost_red), 0);
    assert_int_equal(run(&map_command, "--seed 1 --size 16 --paths --out b.PNG"), 0);
    assert_true(count_in_png("b.PNG", 516, 516, ghost_red) > 500);
}

TEST(a_shot_has_the_size_asked_for) {
    assert_int_equal(run(&shot_command, "--seed 1 --at 2000000000,-7 --tick 500 --size 99x50 --out a.png"),
                     0);
    assert_between(count_in_png("a.png", 99, 50, 0xff000000), 0, 99 * 50 / 4);
    assert_int_equal(run(&shot_command, "--seed 1 --angle -90 --size 60x20 --out a.txt"), 0);
    char *north = strdup(scratch_read("a.txt"));
    assert_int_equal(strlen(north), 61 * 20);
    assert_int_equal(run(&shot_command, "--seed 1 --angle 270 --size 60x20 --out a.txt"), 0);
    assert_string_equal(scratch_read("a.txt"), north);
    assert_int_equal(run(&shot_command, "--seed 1 --angle 90 --size 60x20 --out a.txt"), 0);
    assert_string_not_equal(scratch_read("a.txt"), north);
    free(north);
}

TEST(the_benchmark_reports_json) {
    assert_int_equal(run(&bench_command, "--size 160x90 --frames 7 --threads 2 --json"), 0);
    json_t *report = json_loads(scratch_read("said"), 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "frames")), 7);
    assert_true(json_is_real(json_object_get(report, "ms_per_frame")));
    assert_true(json_is_real(json_object_get(report, "ms_p99")));
    json_decref(report);
}

TEST(the_whole_crowd_is_in_view) {
    BenchScene *bench = bench_scene_create(BENCH_SCENE_CROWD, 0, 0);
    const Scene *scene = bench_scene_next(bench);
    int seen = 0;
    for (size_t i = 0; i < scene->thing_count; i++) {
        seen += scene->things[i].look.kind == THING_PLAYER &&
                scene_project(scene, 1920, 1080, scene->things[i].position, 0.5F).visible;
    }
    assert_int_equal(seen, 64);
    bench_scene_destroy(bench);
}

TEST(the_flight_mostly_has_a_ghost_in_view) {
    BenchScene *bench = bench_scene_create(BENCH_SCENE_ORDINARY, 0, 0);
    int frames_with_ghost = 0;
    for (int frame = 0; frame < 1000; frame++) {
        const Scene *scene = bench_scene_next(bench);
        bool seen = false;
        for (size_t i = 0; i < scene->thing_count; i++) {
            seen |= thing_is(scene->things[i].look.kind, CATEGORY_GHOST) &&
                    scene_project(scene, 1920, 1080, scene->things[i].position, 0.5F).visible;
        }
        frames_with_ghost += seen;
    }
    assert_between(frames_with_ghost, 500, 1000);
    bench_scene_destroy(bench);
}

TEST(refusals_name_their_cause) {
    const struct {
        const Command *command;
        const char *arguments;
        int status;
        const char *cause;
    } cases[] = {
        {&map_command, "--seed 1 --out a.jpg", EXIT_USAGE, ".png or .txt"},
        {&map_command, "--seed 1 --size 100000 --out a.png", EXIT_USAGE, "2048"},
        {&map_command, "--seed 1 --paths --out a.txt", EXIT_USAGE, "--paths"},
        {&map_command, "--seed 1 --size 2 --out missing/a.png", EXIT_FAILURE, "missing/a.png: No such file"},
        {&shot_command, "--out a.png", EXIT_USAGE, "--seed"},
        {&shot_command, "--seed 1 --size 99999x5 --out a.png", EXIT_USAGE, "8192"},
        {&shot_command, "--seed 1 --size 1920x1080 --out a.txt", EXIT_USAGE, "characters"},
        {&bench_command, "--threads 0", EXIT_USAGE, "--threads"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(run(cases[i].command, cases[i].arguments), cases[i].status);
        assert_contains(scratch_read("said"), cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_map_shows_the_walls_asked_for),
        cmocka_unit_test(the_text_map_shows_a_vault),
        cmocka_unit_test(ghost_paths_are_drawn_on_request),
        cmocka_unit_test(a_shot_has_the_size_asked_for),
        cmocka_unit_test(a_shot_of_an_expedition_is_black_beyond_the_torch),
        cmocka_unit_test(the_benchmark_reports_json),
        cmocka_unit_test(the_whole_crowd_is_in_view),
        cmocka_unit_test(the_flight_mostly_has_a_ghost_in_view),
        cmocka_unit_test(refusals_name_their_cause),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
