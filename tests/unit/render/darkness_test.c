/* The picture of a dark maze shows what the rules say is lit, and what glows, and nothing else. */
#include "common/world/light.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <math.h>

#define PIXELS (STUDIO_WIDTH * STUDIO_HEIGHT)
#define BLACK 0xff000000U

/* The picture's shadows have soft edges, so places this near to one are not judged. */
#define PENUMBRA CELLS(0.45)

static const Cell deep_origin = {0, 0, 4};

typedef struct Tally {
    int lit, dark, shadowed, wrong;
} Tally;

static int brightest_around(Frame frame, ScreenPoint point) {
    int brightest = 0;
    for (int i = 0; i < 9; i++) {
        int x = CLAMP((int)point.x + (i % 3 - 1) * 2, 0, frame.width - 1);
        int y = CLAMP((int)point.y + i / 3 - 1, 0, frame.height - 1);
        brightest = MAX(brightest, pixel_difference(pixel_at(frame, x, y), BLACK));
    }
    return brightest;
}

/* Compares the floor at a place with the rules' light there. */
static void judge(const Scene *scene, Frame frame, const LightSource sources[2], Position place,
                  Tally *tally) {
    ScreenPoint point = scene_project(scene, frame.width, frame.height, place, 0);
    ScreenPoint source = scene_project(scene, frame.width, frame.height, sources[1].position, 0);
    if (!point.visible ||
        (source.in_front && fabsf(point.x - source.x) * source.distance < 0.3F * (float)frame.width)) {
        return;
    }
    const Rules *rules = mode_rules(MODE_EXPEDITION);
    Fixed least = light_at(rules, &scene->terrain, sources, 2, place);
    Fixed most = least;
    for (int i = 0; i < 8; i++) {
        Offset way =
            offset_scale(offset_toward((Angle)(i * ANGLE_QUARTER / 2)), i % 2 ? PENUMBRA : PENUMBRA * 2 / 3);
        Fixed light = light_at(rules, &scene->terrain, sources, 2, position_add(place, way));
        least = MIN(least, light);
        most = MAX(most, light);
    }
    if (least >= LIGHT_LIT) {
        tally->lit++;
        tally->wrong += brightest_around(frame, point) < 6;
    } else if (most == 0) {
        tally->dark++;
        tally->shadowed += position_within(sources[1].position, place, sources[1].reach - LIGHT_LIT);
        tally->wrong += pixel_difference(pixel_at(frame, (int)point.x, (int)point.y), BLACK) > 4;
    }
}

static void the_floor_is_lit_where_the_rules_say_so(void **state) {
    Studio *studio = *state;
    static const ThingKind kinds[] = {THING_TORCH, THING_BRAZIER, THING_PLAYER, THING_BEACON, THING_EMBER};
    Frame frame = frame_create(640, 360);
    Random random = {11};
    Tally tally = {0};
    studio_corridor(studio, 4);
    Scene *scene = &studio->scene;
    Terrain terrain = scene->terrain;
    for (int round = 0; round < 300; round++) {
        Cell cell = cell_shift(deep_origin, (int)random_below(&random, 200), (int)random_below(&random, 200));
        scene_start(scene, terrain, cell_centre(cell), (float)(round % 4) * TURN_RADIANS / 4);
        studio_darken(studio, round % 3 * 25);
        SceneThing *source = studio_add_thing(studio, kinds[round % 5], random_below(&random, 5) + 1,
                                              (int)random_below(&random, 5) - 2);
        source->look.light = source->look.kind == THING_PLAYER ? (uint8_t)(CELLS(5) / LOOK_STEP) : 0;
        LightSource sources[] = {{scene->camera.position, (Fixed)(scene->darkness.reach * FIXED_ONE)},
                                 {source->position, look_light(source->look)}};
        renderer_draw(studio->renderer, scene, frame);
        for (int ahead = 1; ahead <= 8; ahead++) {
            for (int right = -ahead; right <= ahead; right++) {
                judge(scene, frame, sources, studio_ahead(studio, ahead, right), &tally);
            }
        }
    }
    frame_destroy(frame);
    print_message("%d lit, %d dark, %d of those in shadow, %d wrong\n", tally.lit, tally.dark, tally.shadowed,
                  tally.wrong);
    assert_true(tally.lit > 100 && tally.dark > 50 && tally.shadowed > 10);
    assert_between(tally.wrong, 0, (tally.lit + tally.dark) / 100);
}

static void each_kind_lights_the_floor_as_far_as_its_row_says(void **state) {
    Studio *studio = *state;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        double reach = fixed_cells(thing_row(kind)->light);
        if (reach == 0) {
            continue;
        }
        studio_open_floor(studio, deep_origin);
        studio_darken(studio, 0);
        studio->scene.darkness.reach = 0;
        /* It stands behind the camera, and the floor that it should just light is ahead. */
        studio_add_thing(studio, kind, 2 - reach, 0);
        studio->scene.camera.pitch = -0.3F;
        studio_draw_before(studio);
        ScreenPoint inside =
            scene_project(&studio->scene, STUDIO_WIDTH, STUDIO_HEIGHT, studio_ahead(studio, 0.9, 0.3), 0);
        ScreenPoint beyond =
            scene_project(&studio->scene, STUDIO_WIDTH, STUDIO_HEIGHT, studio_ahead(studio, 2.6, 1), 0);
        assert_between(brightest_around(studio->before, inside), 6, 255);
        assert_between(brightest_around(studio->before, beyond), 0, 1);
    }
}

static float brightness_now(Studio *studio) {
    studio_draw_before(studio);
    return frame_brightness(studio->before);
}

static void the_picture_darkens_with_depth_until_nothing_is_left(void **state) {
    Studio *studio = *state;
    float last = 255;
    for (Depth depth = 1; depth <= 4; depth++) {
        studio_open_floor(studio, (Cell){0, 0, depth});
        studio_darken(studio, 0);
        studio->scene.darkness.reach = 0;
        float brightness = brightness_now(studio);
        assert_true(brightness < last - 1);
        last = brightness;
    }
    assert_float_equal(last, 0, 0);
}

static void the_picture_darkens_as_the_oil_runs_out(void **state) {
    Studio *studio = *state;
    studio_corridor(studio, 4);
    studio->scene.no_flashes = true;
    float last = 255;
    for (int seconds = 60; seconds >= 0; seconds -= 15) {
        studio_darken(studio, seconds);
        float brightness = brightness_now(studio);
        assert_true(brightness < last * 0.95F);
        last = brightness;
    }
    assert_true(last > 3);
}

static float flicker(Studio *studio, int oil_seconds) {
    float dimmest = 255;
    float brightest = 0;
    studio_darken(studio, oil_seconds);
    for (int i = 0; i < 20; i++) {
        studio->scene.terrain.tick += 7;
        float brightness = brightness_now(studio);
        dimmest = fminf(dimmest, brightness);
        brightest = fmaxf(brightest, brightness);
    }
    return brightest / dimmest;
}

static void the_last_of_the_oil_sputters_unless_flashes_are_off(void **state) {
    Studio *studio = *state;
    studio_corridor(studio, 4);
    assert_true(flicker(studio, 5) > flicker(studio, 25) + 0.08F);
    studio->scene.no_flashes = true;
    assert_float_equal(flicker(studio, 5), 1, 0);
}

static void adjusted_eyes_see_close_walls_and_where_a_ghost_will_go(void **state) {
    Studio *studio = *state;
    studio_corridor(studio, 4);
    studio->scene.darkness = (SceneDarkness){.is_dark = true, .shutter = 1, .night_sight = 1};
    assert_between((int)brightness_now(studio), 6, 25);

    GhostSighting seen;
    assert_int_equal(ghosts_near(7, cell_centre(deep_origin), VIEW_DISTANCE, 100, &seen, 1), 1);
    studio_open_floor(studio, deep_origin);
    Scene *scene = &studio->scene;
    Position later = ghost_position(&seen.ghost, 100 + 3 * TICKS_PER_SECOND);
    scene->camera.position = position_add(later, (Offset){-CELLS(4), 0});
    scene->darkness = (SceneDarkness){.is_dark = true, .shutter = 1};
    scene_add_thing(scene, scene_ghost(&seen.ghost, ghost_undisturbed(&seen.ghost, MODE_CLASSIC, 0),
                                       seen.position, CELLS(0.2)));
    ScreenPoint point = scene_project(scene, STUDIO_WIDTH, STUDIO_HEIGHT, later, 0.04F);
    assert_true(point.visible);
    studio_draw_before(studio);
    scene->darkness.night_sight = 1;
    studio_changes(studio, 0);
    assert_true(brightest_around(studio->after, point) > brightest_around(studio->before, point) + 40);
}

static void from_afar_only_what_glows_is_seen(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, deep_origin);
    studio_darken(studio, 150);
    studio_draw_before(studio);
    SceneThing *thing = studio_add_thing(studio, THING_BRAZIER, 10, 0);
    thing->look.pose = POSE_SPENT;
    assert_int_equal(studio_changes(studio, 1), 0);
    thing->look.kind = THING_BEACON;
    assert_true(studio_changes(studio, 40) > 15);
    thing->look = (Look){.kind = THING_OIL};
    assert_true(studio_changes(studio, 40) > 3);
    thing->look = (Look){.kind = THING_GUARD, .pose = POSE_ASLEEP};
    assert_int_equal(studio_changes(studio, 1), 0);
}

static void the_gloam_comes_out_of_a_wall_as_it_nears(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    studio_darken(studio, 150);
    studio_draw_before(studio);
    SceneThing *gloam = studio_add_thing(studio, THING_GLOAM, 4, 0);
    assert_int_equal(studio_changes(studio, 0), 0);
    gloam->position = studio_ahead(studio, 1.1, 0);
    assert_true(studio_changes(studio, 30) > PIXELS / 5);
}

static void only_the_true_gate_has_its_lamps_lit(void **state) {
    Studio *studio = *state;
    studio_at_gate(studio);
    studio->scene.darkness = (SceneDarkness){.is_dark = true};
    assert_float_equal(brightness_now(studio), 0, 0);
    studio->scene.darkness.vault = sector_of(position_cell(studio->scene.camera.position));
    assert_true(studio_changes(studio, 10) > PIXELS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_is_lit_where_the_rules_say_so),
        cmocka_unit_test(each_kind_lights_the_floor_as_far_as_its_row_says),
        cmocka_unit_test(the_picture_darkens_with_depth_until_nothing_is_left),
        cmocka_unit_test(the_picture_darkens_as_the_oil_runs_out),
        cmocka_unit_test(the_last_of_the_oil_sputters_unless_flashes_are_off),
        cmocka_unit_test(adjusted_eyes_see_close_walls_and_where_a_ghost_will_go),
        cmocka_unit_test(from_afar_only_what_glows_is_seen),
        cmocka_unit_test(the_gloam_comes_out_of_a_wall_as_it_nears),
        cmocka_unit_test(only_the_true_gate_has_its_lamps_lit),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
