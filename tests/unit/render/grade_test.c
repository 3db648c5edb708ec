/* The negative and the brightness setting. */
#include "client/core/view.h"
#include "common/render/test_card.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <stdlib.h>

#define PIXELS (STUDIO_WIDTH * STUDIO_HEIGHT)

static void check_no_glare(Studio *studio) {
    for (int setting = 0; setting < 4; setting++) {
        studio->scene.no_flashes = setting % 2;
        studio->scene.brightness = setting < 2 ? 0 : (float)(setting * 2 - 5);
        studio->scene.negative = 0;
        studio_draw_before(studio);
        for (int tenths = 1; tenths <= 10; tenths += 3) {
            studio->scene.negative = (float)tenths / 10;
            studio->scene.negative_side = (float)(tenths % 2);
            studio_changes(studio, 0);
            assert_true(frame_brightness(studio->after) < 1.4F * frame_brightness(studio->before));
        }
    }
}

static void no_wound_makes_the_picture_half_as_bright_again(void **state) {
    Studio *studio = *state;
    for (int oil = -75; oil <= 150; oil += 75) {
        for (int place = 0; place < 3; place++) {
            if (place == 0) {
                studio_busy_scene(studio, 1);
            } else if (place == 1) {
                studio_facing_wall(studio);
            } else {
                studio_open_floor(studio, (Cell){0, 0, 4});
            }
            if (oil >= 0) {
                studio_darken(studio, oil);
            }
            check_no_glare(studio);
        }
    }
}

static View *view_of_studio(const Studio *studio, Mode mode) {
    View *view = allocate(1, sizeof *view);
    view->terrain = studio->scene.terrain;
    view->body.position = studio->scene.camera.position;
    view->shot.age = view->hurt_age = LONG_AGO;
    view->torch_reach = mode_rules(mode)->torch_reach;
    view->status = (Status){.mode = mode,
                            .subject = 1,
                            .stats = body_stats(mode_rules(mode), THING_PISTOL),
                            .vitals.health = 50,
                            .sheet.full_health = 100,
                            .journey.fuel_ticks = 9000};
    return view;
}

static void the_negative_spreads_with_the_damage_up_to_game_over(void **state) {
    Studio *studio = *state;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        studio_corridor(studio, 1);
        View *view = view_of_studio(studio, mode);
        view_to_scene(view, &studio->scene);
        studio_draw_before(studio);
        view->negative = true;
        int last = PIXELS / 20;
        for (view->hurt_health = 3; view->hurt_health < 20; view->hurt_health += 6) {
            view_to_scene(view, &studio->scene);
            int changed = studio_changes(studio, 4);
            assert_between(changed, last + PIXELS / 20, view->hurt_health == 3 ? PIXELS * 2 / 3 : PIXELS);
            last = changed;
        }
        view->status.life = LIFE_DEAD;
        view->status.vitals.health = 0;
        view_to_scene(view, &studio->scene);
        assert_true(studio_changes(studio, 4) > PIXELS * 9 / 10);
        assert_true(frame_brightness(studio->after) < 1.5F * frame_brightness(studio->before));
        free(view);
    }
}

static void brightness_moves_the_shadows_and_shows_nothing_in_the_black(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, (Cell){0, 0, 4});
    studio_darken(studio, 30);
    studio_draw_before(studio);
    float plain = frame_brightness(studio->before);
    studio->scene.brightness = -1;
    studio_changes(studio, 0);
    assert_true(frame_brightness(studio->after) < plain * 0.65F);
    studio->scene.brightness = 1;
    studio_changes(studio, 0);
    assert_true(frame_brightness(studio->after) > plain * 2);
    assert_int_equal(pixel_at(studio->after, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2), 0xff000000U);

    /* The test card goes through the same curve. */
    test_card_draw(studio->before, 0);
    test_card_draw(studio->after, 1);
    float gain = frame_brightness(studio->after) / frame_brightness(studio->before);
    assert_true(gain > 2 && gain < 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_wound_makes_the_picture_half_as_bright_again),
        cmocka_unit_test(the_negative_spreads_with_the_damage_up_to_game_over),
        cmocka_unit_test(brightness_moves_the_shadows_and_shows_nothing_in_the_black),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
