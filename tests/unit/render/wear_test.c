/* Skins, flinches, deaths, debris and marks, as they are drawn. */
#include "common/render/ballistics.h"
#include "common/render/effect_looks.h"
#include "tests/support/test.h"
#include "tests/unit/render/studio.h"

#include <stdlib.h>

#define PIXELS (STUDIO_WIDTH * STUDIO_HEIGHT)

static const Cell origin = {0, 0, 1};

typedef struct Change {
    int count, top;
    float middle_x;
} Change;

static Change change_since_before(Studio *studio) {
    Change change = {studio_changes(studio, 8), STUDIO_HEIGHT, 0};
    for (int y = 0; y < STUDIO_HEIGHT; y++) {
        for (int x = 0; x < STUDIO_WIDTH; x++) {
            if (pixel_difference(pixel_at(studio->before, x, y), pixel_at(studio->after, x, y)) > 8) {
                change.top = MIN(change.top, y);
                change.middle_x += (float)x / (float)change.count;
            }
        }
    }
    return change;
}

TEST(every_skin_has_its_own_texture_and_averages_out_from_afar) {
    skins_prepare();
    for (Substance substance = 0; substance < SUBSTANCE_COUNT; substance++) {
        SkinLevel near = skin_level(substance, SKIN_SIZE);
        int64_t green = 0;
        for (int i = 0; i < SKIN_SIZE * SKIN_SIZE; i++) {
            green += near.texels[i] >> 8 & 255;
        }
        green /= (int64_t)SKIN_SIZE * SKIN_SIZE;
        assert_between(skin_level(substance, 1).texels[0] >> 8 & 255, green - 2, green + 2);
        for (Substance other = 0; other < substance; other++) {
            int differing = 0;
            for (int i = 0; i < SKIN_SIZE * SKIN_SIZE; i++) {
                differing += pixel_difference(near.texels[i], skin_level(other, SKIN_SIZE).texels[i]) > 12;
            }
            assert_true(differing > SKIN_SIZE * SKIN_SIZE / 4);
        }
    }
}

/* The maze behind it changes, and the middle of the picture, which it fills, must not. */
static void a_skin_stays_on_its_model_as_that_moves_and_turns(void **state) {
    Studio *studio = *state;
    for (int i = 0; i < 2; i++) {
        studio_open_floor(studio, origin);
        studio->scene.no_flashes = true;
        studio->scene.camera.heading = (float)i * 0.9F;
        studio->scene.camera.position = studio_ahead(studio, 0.13 * i, 0);
        studio->scene.camera.pitch = -0.3F;
        studio_add_thing(studio, THING_CASK, 0.7, 0)->heading = studio->scene.camera.heading + 2.8F;
        renderer_draw(studio->renderer, &studio->scene, i ? studio->after : studio->before);
    }
    Frame middles[] = {studio->before, studio->after};
    for (int i = 0; i < 2; i++) {
        middles[i] = (Frame){middles[i].pixels + 90 * middles[i].stride + 120, 24, 40, middles[i].stride};
    }
    Frame beside = middles[0];
    beside.pixels++;
    assert_between(frame_changes(middles[0], beside, 10), 200, 24 * 40);
    assert_between(frame_changes(middles[0], middles[1], 10), 0, 40);
}

static void every_enemy_flinches_away_from_a_blow(void **state) {
    Studio *studio = *state;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_ENEMY)) {
            studio_open_floor(studio, origin);
            SceneThing *enemy = studio_add_thing(studio, kind, 2, 0);
            enemy->wound = (SceneWound){.heading = TURN_RADIANS / 4};
            studio_draw_before(studio);
            enemy->wound.flinch = 1;
            float pushed_right = change_since_before(studio).middle_x;
            enemy->wound.heading = -TURN_RADIANS / 4;
            assert_true(change_since_before(studio).middle_x < pushed_right);
        }
    }
}

static void the_remains_of_every_enemy_lie_low_and_then_go(void **state) {
    Studio *studio = *state;
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_ENEMY) && !thing_is_warden(kind)) {
            studio_open_floor(studio, origin);
            studio_draw_before(studio);
            SceneThing *enemy = studio_add_thing(studio, kind, 2, 0);
            enemy->look.pose = POSE_SPENT;
            enemy->wound.dead_seconds = 5;
            Change lying = change_since_before(studio);
            if (substance_looks[thing_row(kind)->made_of].death == DEATH_DISSOLVES) {
                assert_int_equal(lying.count, 0);
                continue;
            }
            assert_between(lying.count, 20, PIXELS);
            assert_between(lying.top, STUDIO_HEIGHT / 2 - 10, STUDIO_HEIGHT);
            enemy->wound.decay = 1;
            assert_between(change_since_before(studio).count, 0, lying.count / 10);
        }
    }
}

TEST(debris_bounces_comes_to_rest_and_stays_out_of_walls) {
    Plan *plan = allocate(1, sizeof *plan);
    plan->view = (Viewport){.ahead_x = 1, .eye_height = 0.5F};
    plan->grid.camera_x = plan->grid.camera_y = 10.5F;
    plan->grid.cells[10][10] = CELL_EAST;
    Toss toss = {VEC(0, 0, 0), VEC(0.2, 0.5, 2), 0.01F, 0.5F};
    int rises = 0;
    float climb = 1;
    Vec last = toss.from;
    for (int step = 1; step < 300; step++) {
        Vec place = ballistics_follow(plan, toss, (float)step / 100).place;
        assert_true(place.y >= -0.491F && place.z < 0.5F - fixed_cells(WALL_HALF_THICKNESS));
        assert_true(vec_length(vec_sub(place, last)) < 0.04F);
        rises += climb < 0 && place.y > last.y;
        climb = place.y - last.y;
        last = place;
    }
    assert_int_equal(rises, 3);
    assert_true(last.y < -0.489F && ballistics_follow(plan, toss, 60).place.x == last.x);
    free(plan);
}

static void a_mark_shows_on_its_own_surface_and_side_only(void **state) {
    Studio *studio = *state;
    studio_facing_wall(studio);
    studio->scene.camera.position = studio_ahead(studio, -0.3, 0);
    studio_draw_before(studio);
    scene_add_mark(&studio->scene, (SceneMark){.position = studio_ahead(studio, 0.8 - 1.0 / 16, 0),
                                               .height = 0.5F,
                                               .facing = SIDE_WEST,
                                               .stamp = STAMP_SCORCH,
                                               .radius = 0.2F,
                                               .room = {1, 1, 1, 1},
                                               .strength = 1});
    Change whole = change_since_before(studio);
    assert_between(whole.count, 1500, 6000);
    assert_between(lroundf(whole.middle_x), STUDIO_WIDTH / 2 - 5, STUDIO_WIDTH / 2 + 5);
    assert_true(frame_brightness(studio->after) < frame_brightness(studio->before));
    SceneMark *mark = &studio->scene.marks[0];
    mark->room[SIDE_SOUTH] = 0;
    assert_true(change_since_before(studio).middle_x < whole.middle_x - 10);
    mark->position = studio_ahead(studio, 0.8 + 1.0 / 16, 0);
    mark->facing = SIDE_EAST;
    assert_int_equal(studio_changes(studio, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_skin_has_its_own_texture_and_averages_out_from_afar),
        cmocka_unit_test(a_skin_stays_on_its_model_as_that_moves_and_turns),
        cmocka_unit_test(every_enemy_flinches_away_from_a_blow),
        cmocka_unit_test(the_remains_of_every_enemy_lie_low_and_then_go),
        cmocka_unit_test(debris_bounces_comes_to_rest_and_stays_out_of_walls),
        cmocka_unit_test(a_mark_shows_on_its_own_surface_and_side_only),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
