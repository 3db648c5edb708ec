/* The same picture from every build of the kernel and any number of threads, in a frame of any shape. */
#include "common/base/hash.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <stdlib.h>

#define UNTOUCHED 0x12345678U

static void draw_with(RendererDesc desc, const Scene *scene, Frame frame) {
    Renderer *renderer = renderer_create(&desc);
    renderer_draw(renderer, scene, frame);
    renderer_destroy(renderer);
}

static void the_instruction_sets_agree(void **state) {
    Studio *studio = *state;
    studio_busy_scene(studio, 1);
    Frame expected = frame_create(1280, 720);
    Frame actual = frame_create(1280, 720);
    draw_with((RendererDesc){.isa = ISA_BASELINE}, &studio->scene, expected);
    for (RenderIsa isa = ISA_AVX2; isa < ISA_COUNT; isa++) {
        if (render_isa_available(isa)) {
            draw_with((RendererDesc){.isa = isa}, &studio->scene, actual);
            /* Rounding moves a few pixels across the edge of a texel or a solid. */
            assert_between(frame_changes(expected, actual, 2), 0, 1280 * 720 / 500);
        }
    }
    frame_destroy(expected);
    frame_destroy(actual);
}

static void threads_change_no_pixel(void **state) {
    Studio *studio = *state;
    studio_busy_scene(studio, 1);
    Renderer *crewed = renderer_create(&(RendererDesc){.threads = 3});
    Frame expected = frame_create(1000, 570);
    Frame actual = frame_create(1000, 570);
    for (int i = 0; i < 6; i++) {
        studio->scene.camera.heading += 0.1F;
        studio->scene.ascii_look = i == 5;
        renderer_draw(studio->renderer, &studio->scene, expected);
        renderer_draw(crewed, &studio->scene, actual);
        assert_int_equal(frame_changes(expected, actual, 0), 0);
    }
    frame_destroy(expected);
    frame_destroy(actual);
    renderer_destroy(crewed);
}

static Frame right_half(Frame frame) {
    return (Frame){frame.pixels + frame.width / 2, frame.width / 2, frame.height, frame.stride};
}

/* The crowd has more solids in a band than there are tags, and is traced first. */
static void a_crowd_leaves_someone_beyond_it_unchanged(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, (Cell){0, 0, 1});
    studio_draw_before(studio);
    studio_add_thing(studio, THING_PLAYER, 4.5, 2.5);
    assert_between(studio_changes(studio, 40), 30, STUDIO_WIDTH * STUDIO_HEIGHT);
    studio_draw_before(studio);
    for (int i = 0; i < 60; i++) {
        studio_add_thing(studio, THING_PLAYER, 3 + i % 4 * 0.15, -2.6 - i * 0.005);
    }
    assert_between(studio_changes(studio, 40), 300, STUDIO_WIDTH * STUDIO_HEIGHT);
    /* Another tag rounds the last bits of a depth another way. */
    assert_int_equal(frame_changes(right_half(studio->before), right_half(studio->after), 4), 0);
}

/* Draws into the middle of a larger, unaligned buffer. */
static void check_fills_exactly(Studio *studio, int width, int height) {
    int stride = width + 3;
    size_t count = (size_t)stride * (size_t)(height + 2);
    uint32_t *pixels = allocate(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = UNTOUCHED;
    }
    renderer_draw(studio->renderer, &studio->scene, (Frame){pixels + stride + 1, width, height, stride});
    int wrong = 0;
    for (int y = -1; y <= height; y++) {
        for (int x = -1; x < width + 2; x++) {
            uint32_t pixel = pixels[(y + 1) * stride + x + 1];
            wrong += x >= 0 && x < width && y >= 0 && y < height ? pixel >> 24 != 255 : pixel != UNTOUCHED;
        }
    }
    assert_int_equal(wrong, 0);
    free(pixels);
}

static void any_size_is_filled_exactly(void **state) {
    Studio *studio = *state;
    studio_busy_scene(studio, 1);
    const int sizes[][2] = {
        {1, 1}, {2, 3}, {16, 16}, {17, 15}, {333, 187}, {1, 3000}, {FRAME_SIDE_MAX, 2}, {48, FRAME_SIDE_MAX}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        studio->scene.ascii_look = i % 2;
        check_fills_exactly(studio, sizes[i / 2][0], sizes[i / 2][1]);
    }
}

static float between(Random *random, float lowest, float highest) {
    return lowest + (highest - lowest) * (float)random_below(random, 9) / 8;
}

/* Values fall on a coarse grid, so that things often stand exactly at the camera, and it inside a wall. */
static void scatter(Studio *studio, Random *random) {
    Scene *scene = &studio->scene;
    Camera *camera = &scene->camera;
    camera->position = studio_ahead(studio, between(random, -2, 2), between(random, -2, 2));
    *camera = (Camera){camera->position, between(random, 0, TURN_RADIANS), between(random, -1, 1),
                       between(random, -0.5F, 1.5F), between(random, 0, 3)};
    scene->weapon =
        (SceneWeapon){THING_PISTOL, .kick = between(random, 0, 1), .reload = between(random, 0, 1)};
    float spread = between(random, 0.5F, 10.5F);
    for (int i = 0; i < SCENE_THINGS_MAX + 10; i++) {
        Position place =
            studio_ahead(studio, between(random, -spread, spread), between(random, -spread, spread));
        scene_add_thing(scene, (SceneThing){.look.kind = (uint8_t)random_below(random, THING_KIND_COUNT),
                                            .look.pose = (uint8_t)random_below(random, POSE_COUNT),
                                            .position = place,
                                            .progress = between(random, 0, 1)});
        scene_add_thing(scene, (SceneThing){.position = place,
                                            .radius = between(random, 0, 2.2F),
                                            .look = {.kind = THING_DRIFTER,
                                                     .pose = (uint8_t)random_below(random, POSE_COUNT)}});
        scene->things[random_below(random, (uint32_t)scene->thing_count + 1) % SCENE_THINGS_MAX].wound =
            (SceneWound){between(random, 0, 6), between(random, 0, 1), between(random, 0, 2),
                         between(random, 0, 1)};
        scene_add_impact(scene, (SceneImpact){place, between(random, 0, 1), between(random, 0, 1), 0,
                                              between(random, -1, 1), between(random, 0, 3),
                                              (Impact)random_below(random, IMPACT_COUNT),
                                              (Substance)random_below(random, SUBSTANCE_COUNT), (uint32_t)i});
        scene_add_mark(scene, (SceneMark){.position = place,
                                          .height = between(random, 0, 1),
                                          .facing = (Side)random_below(random, SIDE_COUNT),
                                          .stamp = (Stamp)random_below(random, STAMP_COUNT),
                                          .radius = between(random, 0, 2),
                                          .room = {1, 1, 1, 1},
                                          .strength = 1});
    }
}

static void full_and_awkward_scenes_stay_in_the_frame(void **state) {
    Studio *studio = *state;
    Random random = {5};
    for (int i = 0; i < 30; i++) {
        studio_corridor(studio, 1);
        scatter(studio, &random);
        assert_int_equal(studio->scene.thing_count, SCENE_THINGS_MAX);
        check_fills_exactly(studio, 112, 63);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_instruction_sets_agree),
        cmocka_unit_test(threads_change_no_pixel),
        cmocka_unit_test(a_crowd_leaves_someone_beyond_it_unchanged),
        cmocka_unit_test(any_size_is_filled_exactly),
        cmocka_unit_test(full_and_awkward_scenes_stay_in_the_frame),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
