/* How a mate looks from close by. */
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

/* How many pixels of a brute show, four cells off, with a mate so far along the way to it. */
static int pixels_of_brute(Studio *studio, double mate_distance, bool is_camp) {
    studio_open_floor(studio, (Cell){0, 0, 1});
    studio->scene.darkness.is_camp = is_camp;
    studio_add_thing(studio, THING_PLAYER, mate_distance, 0)->look.health = LOOK_FULL_HEALTH;
    studio_draw_before(studio);
    studio_add_thing(studio, THING_BRUTE, 4, 0)->look.health = LOOK_FULL_HEALTH;
    return studio_changes(studio, 8);
}

static void a_mate_who_stands_close_does_not_hide_an_enemy(void **state) {
    int whole = pixels_of_brute(*state, -0.7, false);
    assert_true(whole > 300);
    assert_in_range(pixels_of_brute(*state, 0.7, false), whole * 6 / 10, whole * 9 / 10);
}

static void a_mate_is_solid_further_off_and_in_camp(void **state) {
    assert_true(pixels_of_brute(*state, 1.3, false) < pixels_of_brute(*state, -1.3, false) / 2);
    assert_true(pixels_of_brute(*state, 0.7, true) < pixels_of_brute(*state, -0.7, true) / 4);
}

static void the_cross_over_a_fallen_mate_leaves_a_rescuer_their_aim(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, (Cell){0, 0, 1});
    studio_draw_before(studio);
    SceneThing *mate = studio_add_thing(studio, THING_PLAYER, 0.5, 0);
    mate->look.pose = POSE_FALLEN;
    mate->progress = 1;
    studio_changes(studio, 0);
    for (int y = STUDIO_HEIGHT / 2; y < STUDIO_HEIGHT * 5 / 8; y++) {
        assert_true(pixel_difference(pixel_at(studio->before, STUDIO_WIDTH / 2, y),
                                     pixel_at(studio->after, STUDIO_WIDTH / 2, y)) < 60);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mate_who_stands_close_does_not_hide_an_enemy),
        cmocka_unit_test(a_mate_is_solid_further_off_and_in_camp),
        cmocka_unit_test(the_cross_over_a_fallen_mate_leaves_a_rescuer_their_aim),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
