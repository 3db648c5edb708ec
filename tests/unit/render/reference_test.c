/* Pins the look. After a deliberate change, run with GLOAM_NEW_REFERENCES=1 and look at the new pictures. */
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <png.h>
#include <stdlib.h>

static void check_against(Studio *studio, const char *path) {
    Frame frame = studio->before;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = STUDIO_WIDTH,
                       .height = STUDIO_HEIGHT,
                       .format = PNG_FORMAT_BGRA};
    if (getenv("GLOAM_NEW_REFERENCES")) {
        studio_draw_before(studio);
        assert_true(png_image_write_to_file(&image, path, 0, frame.pixels, frame.stride * 4, NULL));
    }
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == STUDIO_WIDTH && image.height == STUDIO_HEIGHT);
    image.format = PNG_FORMAT_BGRA;
    assert_true(png_image_finish_read(&image, NULL, frame.pixels, frame.stride * 4, NULL));
    /* Other compilers and processors round differently, which moves a few pixels across an edge. */
    assert_between(studio_changes(studio, 4), 0, STUDIO_WIDTH * STUDIO_HEIGHT / 200);
}

static void a_busy_corridor(void **state) {
    studio_busy_scene(*state, 1);
    check_against(*state, REFERENCE_FOLDER "/corridor.png");
}

static void a_deeper_one_under_fire(void **state) {
    Studio *studio = *state;
    studio_busy_scene(studio, 3);
    studio->scene.weapon.kick = 0.9F;
    check_against(studio, REFERENCE_FOLDER "/deep.png");
}

static void a_gate_opening(void **state) {
    Studio *studio = *state;
    studio_at_gate(studio);
    studio->doors = (VaultDoors){.opening = UINT64_MAX, .opening_tick = studio->scene.terrain.tick + 11};
    studio->scene.camera.position = studio_ahead(studio, -0.13, -0.21);
    studio->scene.camera.heading += 0.3F;
    check_against(studio, REFERENCE_FOLDER "/gate.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_corridor),
        cmocka_unit_test(a_deeper_one_under_fire),
        cmocka_unit_test(a_gate_opening),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
