/* What shows in the picture, and what must not. */
#include "common/world/threat.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <stdlib.h>
#include <string.h>

#define PIXELS (STUDIO_WIDTH * STUDIO_HEIGHT)
#define MIDDLE_X (STUDIO_WIDTH / 2)
#define MIDDLE_Y (STUDIO_HEIGHT / 2)

static const Cell origin = {0, 0, 1};

static int red_gain(const Studio *studio, int x, int y) {
    return (int)(pixel_at(studio->after, x, y) >> 16 & 255) -
           (int)(pixel_at(studio->before, x, y) >> 16 & 255);
}

static void a_wall_hides_things_and_stops_their_light(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    SceneThing ghost = *studio_add_ghost(studio, 0.9, 0, 0.3);
    SceneThing player = *studio_add_thing(studio, THING_PLAYER, 0.8, -0.4);
    player.muzzle_flash = 1;
    /* From further along, the floor at the wall's foot is in view too. */
    Position start = studio->scene.camera.position;
    for (int step = 0; step < 6; step++) {
        studio->scene.camera.position = position_add(start, (Offset){0, -step * FIXED_ONE * 2 / 5});
        studio->scene.camera.heading = 0.2F * (float)step;
        studio->scene.thing_count = 0;
        studio_draw_before(studio);
        scene_add_thing(&studio->scene, ghost);
        scene_add_thing(&studio->scene, player);
        assert_int_equal(studio_changes(studio, 0), 0);
    }
}

static void a_ghost_out_of_sight_lights_the_wall_on_its_side(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    studio_draw_before(studio);
    studio_add_ghost(studio, 0, 0.8, 0.2);
    assert_true(studio_changes(studio, 4) > PIXELS / 2);
    assert_true(red_gain(studio, STUDIO_WIDTH - 60, MIDDLE_Y) > red_gain(studio, 60, MIDDLE_Y));
    studio->scene.thing_count = 0;
    assert_int_equal(studio_changes(studio, 0), 0);
}

static void a_ghost_is_solid_at_its_core_and_thin_at_its_rim(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio_draw_before(studio);
    studio_add_ghost(studio, 2, 0, 0.3);
    studio_changes(studio, 0);
    /* It is 24 pixels in radius, against the dark of the horizon. */
    assert_between(red_gain(studio, MIDDLE_X, MIDDLE_Y), 190, 255);
    assert_between(red_gain(studio, MIDDLE_X + 20, MIDDLE_Y), 20, 120);
    assert_between(red_gain(studio, MIDDLE_X + 30, MIDDLE_Y), 0, 3);
}

static void from_inside_a_ghost_everything_is_red(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio_draw_before(studio);
    studio_add_ghost(studio, -0.5, 0, 2.2)->look.pose = POSE_BURSTING;
    assert_true(studio_changes(studio, 10) > PIXELS * 95 / 100);
    assert_true(red_gain(studio, MIDDLE_X, MIDDLE_Y) > 30);
}

static void the_negative_keeps_only_the_attacker(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio->scene.negative = 1;
    studio_draw_before(studio);
    assert_true((pixel_at(studio->before, MIDDLE_X, MIDDLE_Y) & 255) >
                (pixel_at(studio->before, MIDDLE_X, STUDIO_HEIGHT - 1) & 255));
    SceneThing *ghost = studio_add_ghost(studio, 2, 0, 0.3);
    assert_int_equal(studio_changes(studio, 0), 0);
    ghost->attacker = true;
    assert_true(studio_changes(studio, 40) > 1000);
}

static void with_no_flashes_damage_shows_and_nothing_flares(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio->scene.no_flashes = true;
    studio_draw_before(studio);
    studio->scene.terrain.tick += 17;
    assert_int_equal(studio_changes(studio, 0), 0);
    studio->scene.negative = 1;
    assert_true(studio_changes(studio, 10) > PIXELS * 9 / 10);
    assert_int_equal(studio_changes(studio, 120), 0);
}

static void things_look_the_same_two_billion_cells_out(void **state) {
    Studio *studio = *state;
    Frame frames[2];
    for (uint32_t i = 0; i < 2; i++) {
        studio_open_floor(studio, (Cell){i * 2000000000U, i * 2000000000U, 1});
        /* So near that it hides the floor, which differs by region. */
        studio_add_thing(studio, THING_BRUTE, 0.6, 0.01);
        frames[i] = frame_create(STUDIO_WIDTH, STUDIO_HEIGHT);
        renderer_draw(studio->renderer, &studio->scene, frames[i]);
    }
    Frame chests[2];
    for (int i = 0; i < 2; i++) {
        chests[i] = (Frame){&frames[i].pixels[(MIDDLE_Y - 40) * frames[i].stride + MIDDLE_X - 20], 40, 60,
                            frames[i].stride};
    }
    assert_true(frame_brightness(chests[0]) > 20);
    assert_int_equal(frame_changes(chests[0], chests[1], 0), 0);
    frame_destroy(frames[0]);
    frame_destroy(frames[1]);
}

static void every_enemy_and_pose_looks_different(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio_draw_before(studio);
    SceneThing *thing = studio_add_thing(studio, THING_PLAYER, 1.3, 0);
    const Pose poses[] = {POSE_SPENT, POSE_ASLEEP, POSE_WINDING_UP, POSE_STRIKING};
    *thing = (SceneThing){.position = thing->position, .heading = 3, .progress = 0.5F};
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        /* A warden's poses go by when its blow is due. */
        if (!thing_is(kind, CATEGORY_ENEMY) || thing_is_warden(kind)) {
            continue;
        }
        thing->look.kind = (uint8_t)kind;
        thing->look.pose = POSE_READY;
        assert_true(studio_changes(studio, 40) > 300);
        studio_draw_before(studio);
        for (size_t i = 0; i < COUNT_OF(poses); i++) {
            thing->look.pose = (uint8_t)poses[i];
            assert_true(studio_changes(studio, 30) > 200);
        }
    }
}

static void drain_colour(Frame frame) {
    for (int i = 0; i < frame.stride * frame.height; i++) {
        uint32_t pixel = frame.pixels[i];
        frame.pixels[i] = ((pixel >> 16 & 0xff) + (pixel >> 8 & 0xff) + (pixel & 0xff)) / 3;
    }
}

static void any_two_kinds_are_told_apart_without_colour(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    SceneThing *thing = studio_add_thing(studio, THING_PLAYER, 1.3, 0);
    thing->radius = 0.25F;
    /* An effect has faded to nothing by its end. */
    thing->progress = 0.4F;
    for (ThingKind first = 2; first < THING_KIND_COUNT; first++) {
        thing->look.kind = (uint8_t)first;
        studio_draw_before(studio);
        drain_colour(studio->before);
        /* A threat is a mark on the floor, which has a test of its own. A door is drawn with the walls. */
        bool has_model = !thing_is_threat(first) && first != THING_DOOR;
        for (thing->look.kind = 1; thing->look.kind < first && has_model; thing->look.kind++) {
            renderer_draw(studio->renderer, &studio->scene, studio->after);
            drain_colour(studio->after);
            if (frame_changes(studio->before, studio->after, 40) < 100) {
                fail_msg("%s looks like %s", thing_row(first)->name, thing_row(thing->look.kind)->name);
            }
        }
    }
}

static void every_threat_shows_while_it_warns_and_again_as_it_strikes(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio_draw_before(studio);
    SceneThing *thing = studio_add_thing(studio, THING_PLAYER, 2, 0);
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (thing_is_threat(kind)) {
            Tick now = studio->scene.terrain.tick;
            thing->look =
                (Look){.kind = (uint8_t)kind, .size = 40, .due = look_due(now + TICKS_FROM_MS(500))};
            if (studio_changes(studio, 30) < 100) {
                fail_msg("%s gives no warning", thing_row(kind)->name);
            }
            studio_draw_before(studio);
            thing->look.due = look_due(now - TICKS_FROM_MS(100));
            assert_true(studio_changes(studio, 30) > 100);
            thing->look.due = look_due(now - TICKS_FROM_MS(7000));
            studio_draw_before(studio);
        }
    }
}

static void a_mate_who_has_planted_their_torch_holds_none(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    SceneThing *mate = studio_add_thing(studio, THING_PLAYER, 1.3, 0);
    studio_draw_before(studio);
    mate->look.is_torch_away = true;
    assert_between(studio_changes(studio, 40), 60, PIXELS);
    assert_true(frame_brightness(studio->after) < frame_brightness(studio->before));
}

static void a_locked_gate_looks_different(void **state) {
    Studio *studio = *state;
    studio_at_gate(studio);
    studio_draw_before(studio);
    studio->doors.locked = UINT64_MAX;
    assert_true(studio_changes(studio, 30) > PIXELS / 2);
}

static void a_barred_door_looks_neither_plain_nor_locked(void **state) {
    Studio *studio = *state;
    studio_at_gate(studio);
    studio->doors.barred = UINT64_MAX;
    studio_draw_before(studio);
    studio->doors.barred = 0;
    assert_true(studio_changes(studio, 30) > PIXELS / 4);
    studio->doors.locked = UINT64_MAX;
    assert_true(studio_changes(studio, 30) > PIXELS / 4);
}

static void any_two_runes_are_told_apart_without_colour(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio->scene.camera.pitch = 0.3F;
    SceneThing *rune = studio_add_thing(studio, THING_RUNE, 1, 0);
    for (int first = 1; first < RUNE_COUNT; first++) {
        rune->look.symbol = (uint8_t)first;
        studio_draw_before(studio);
        drain_colour(studio->before);
        for (rune->look.symbol = 0; rune->look.symbol < first; rune->look.symbol++) {
            renderer_draw(studio->renderer, &studio->scene, studio->after);
            drain_colour(studio->after);
            assert_between(frame_changes(studio->before, studio->after, 80), 80, PIXELS);
        }
    }
}

static void a_trap_shows_wires_as_far_as_it_reaches(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    SceneThing *trap = studio_add_thing(studio, THING_TRAP, 3, 0);
    studio_draw_before(studio);
    trap->look.size = (uint8_t)(CELLS(1.5) / LOOK_STEP);
    studio_changes(studio, 0);
    int lowest = STUDIO_HEIGHT - 1;
    while (lowest > 0 &&
           frame_changes((Frame){studio->before.pixels + lowest * studio->before.stride, STUDIO_WIDTH, 1, 0},
                         (Frame){studio->after.pixels + lowest * studio->after.stride, STUDIO_WIDTH, 1, 0},
                         20) == 0) {
        lowest--;
    }
    int expected =
        (int)scene_project(&studio->scene, STUDIO_WIDTH, STUDIO_HEIGHT, studio_ahead(studio, 1.5, 0), 0).y;
    assert_between(lowest, expected - 5, expected + 1);
}

static void no_body_gets_near_enough_to_fill_the_view(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio_draw_before(studio);
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        for (int step = 0; step < 5 && (thing_is(kind, CATEGORY_ENEMY) || kind == THING_PLAYER); step++) {
            studio->scene.thing_count = 0;
            studio_add_thing(studio, kind, step * 0.1, 0)->look.pose = step % 2 ? POSE_ASLEEP : POSE_READY;
            /* The tolerance leaves out its light. One that is not right on the eye must still show. */
            assert_between(studio_changes(studio, 60), step > 0 ? 100 : 0, PIXELS * 2 / 5);
            studio->scene.things[0].position = studio_ahead(studio, 0.45, 0);
            if (step > 0) {
                Frame near = frame_create(STUDIO_WIDTH, STUDIO_HEIGHT);
                renderer_draw(studio->renderer, &studio->scene, near);
                assert_between(frame_changes(near, studio->after, 20), 0, PIXELS / 200);
                frame_destroy(near);
            }
        }
    }
}

static void a_close_wall_has_no_steps_between_its_texels(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    studio->scene.camera.position = studio_ahead(studio, 0.2, 0);
    Frame frame = frame_create(1280, 720);
    renderer_draw(studio->renderer, &studio->scene, frame);
    Frame first = {frame.pixels, frame.width - 1, frame.height - 1, frame.stride};
    Frame next = {frame.pixels + frame.stride + 1, first.width, first.height, frame.stride};
    Frame far = {frame.pixels + 20 * frame.stride + 20, frame.width - 20, frame.height - 20, frame.stride};
    assert_between(frame_changes(first, next, 24), 0, 200);
    assert_true(frame_changes(far, first, 24) > 20000);
    frame_destroy(frame);
}

static void a_projected_point_is_where_it_is_drawn(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    studio->scene.camera.pitch = 0.2F;
    studio_draw_before(studio);
    Position place = studio_add_ghost(studio, 4, -1, 0.25)->position;
    studio_changes(studio, 0);
    ScreenPoint point = scene_project(&studio->scene, STUDIO_WIDTH, STUDIO_HEIGHT, place, 0.5F);
    assert_true(point.visible);
    assert_float_equal(point.x, 160 - 40, 0.1F);
    assert_float_equal(point.y, 90 + 32, 0.1F);
    assert_true(red_gain(studio, (int)point.x, (int)point.y) > 120);

    assert_false(scene_project(&studio->scene, 320, 180, studio_ahead(studio, -1, 0), 0.5F).in_front);
    studio_facing_wall(studio);
    point = scene_project(&studio->scene, 320, 180, studio_ahead(studio, 2, 0), 0.5F);
    assert_true(point.in_front && !point.visible);
}

static void the_text_is_lines_of_ascii_that_darken_with_distance(void **state) {
    Studio *studio = *state;
    studio_open_floor(studio, origin);
    char text[ASCII_TEXT_SIZE(81, 25)];
    renderer_draw_text(studio->renderer, &studio->scene, 81, 25, text);
    assert_int_equal(strlen(text), 82 * 25);
    for (int i = 0; text[i]; i++) {
        assert_true(i % 82 == 81 ? text[i] == '\n' : text[i] >= ' ' && text[i] <= '~');
    }
    assert_int_equal(text[12 * 82 + 40], ' ');
    assert_non_null(strchr(".:-=", text[22 * 82 + 40]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_hides_things_and_stops_their_light),
        cmocka_unit_test(a_ghost_out_of_sight_lights_the_wall_on_its_side),
        cmocka_unit_test(a_ghost_is_solid_at_its_core_and_thin_at_its_rim),
        cmocka_unit_test(from_inside_a_ghost_everything_is_red),
        cmocka_unit_test(the_negative_keeps_only_the_attacker),
        cmocka_unit_test(with_no_flashes_damage_shows_and_nothing_flares),
        cmocka_unit_test(things_look_the_same_two_billion_cells_out),
        cmocka_unit_test(every_enemy_and_pose_looks_different),
        cmocka_unit_test(any_two_kinds_are_told_apart_without_colour),
        cmocka_unit_test(every_threat_shows_while_it_warns_and_again_as_it_strikes),
        cmocka_unit_test(a_mate_who_has_planted_their_torch_holds_none),
        cmocka_unit_test(a_locked_gate_looks_different),
        cmocka_unit_test(a_barred_door_looks_neither_plain_nor_locked),
        cmocka_unit_test(any_two_runes_are_told_apart_without_colour),
        cmocka_unit_test(a_trap_shows_wires_as_far_as_it_reaches),
        cmocka_unit_test(no_body_gets_near_enough_to_fill_the_view),
        cmocka_unit_test(a_close_wall_has_no_steps_between_its_texels),
        cmocka_unit_test(a_projected_point_is_where_it_is_drawn),
        cmocka_unit_test(the_text_is_lines_of_ascii_that_darken_with_distance),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
