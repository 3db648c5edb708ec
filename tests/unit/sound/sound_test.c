#include "tests/support/classic.h"
#include "tests/support/test.h"
#include "tests/unit/sound/stage.h"

#include <pthread.h>

#define SILENCE (-150)

static Levels finish(Stage *stage, int ticks) {
    Levels levels = stage_listen(stage, ticks);
    stage_destroy(stage);
    return levels;
}

static Levels hear_shot(bool walled, int east, int south) {
    Stage *stage = stage_create(walled);
    ViewEntity *player = stage_add(stage, THING_PLAYER, east, south);
    stage_step(stage);
    player->shot_age = 0;
    return finish(stage, 10);
}

TEST(left_is_louder_on_the_left_and_swaps_on_turning) {
    Stage *stage = stage_create(false);
    stage_add_swelling_ghost(stage, 0, -2);
    Levels before = stage_listen(stage, 30);
    stage->view.body.heading = ANGLE_HALF;
    stage_listen(stage, 5);
    Levels after = finish(stage, 30);
    assert_true(before.left > before.right + 6);
    assert_true(after.right > after.left + 6);
}

TEST(walls_distance_and_the_head_shade_a_shot) {
    Levels near = hear_shot(false, 1, 0);
    Levels walled = hear_shot(true, 1, 0);
    Levels behind = hear_shot(false, -1, 0);
    assert_true(walled.both < near.both - 3);
    assert_true(walled.treble - walled.both < near.treble - near.both - 6);
    assert_true(behind.treble - behind.both < near.treble - near.both - 3);
    assert_true(hear_shot(false, 8, 0).both < near.both - 6);
}

TEST(a_swelling_ghost_grows) {
    Stage *stage = stage_create(false);
    stage_add_swelling_ghost(stage, 2, 0);
    Levels early = stage_listen(stage, 45);
    Levels middle = stage_listen(stage, 45);
    assert_true(middle.both > early.both + 2);
    assert_true(finish(stage, 45).both > middle.both + 2);
}

TEST(nothing_clips_in_a_crowd) {
    Stage *stage = stage_create(false);
    stage_add_crowd(stage);
    for (int i = 0; i < 12; i++) {
        stage_add_swelling_ghost(stage, 1, 0);
    }
    Levels levels = finish(stage, 160);
    assert_true(levels.both > -20 && levels.peak < -.5F);
}

TEST(a_warning_is_heard_over_a_crowd) {
    Stage *stage = stage_create(false);
    stage_add_crowd(stage);
    float crowd = stage_listen(stage, 45).left;
    stage_add_swelling_ghost(stage, 0, -2);
    stage_listen(stage, 105);
    assert_true(finish(stage, 30).left > crowd + 3);
}

TEST(volume_zero_is_silent) {
    Stage *stage = stage_create(false);
    sound_set_volumes(stage->sound, (Volumes){.effects = 1, .ambience = 1, .music = 1});
    stage_add_crowd(stage);
    assert_true(finish(stage, 20).peak < SILENCE);
}

TEST(a_pause_falls_silent) {
    Stage *stage = stage_create(false);
    stage_add(stage, THING_STALKER, 1, 0);
    assert_true(stage_listen(stage, 30).peak > -30);
    stage->is_paused = true;
    stage_listen(stage, 120);
    assert_true(finish(stage, 10).peak < SILENCE);
}

TEST(each_event_and_click_makes_a_sound) {
    for (int i = 0; i < (int)EVENT_KIND_COUNT + CLICK_COUNT; i++) {
        Stage *stage = stage_create(false);
        stage->is_paused = true;
        if (i < EVENT_KIND_COUNT) {
            sound_event(stage->sound, &(Event){.kind = (EventKind)i, .thing = THING_KEY});
        } else {
            sound_click(stage->sound, (Click)(i - EVENT_KIND_COUNT));
        }
        assert_between((int)finish(stage, 30).peak, -30, -1);
    }
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    const VaultDoors *doors = owner;
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

TEST(what_the_view_shows_is_heard) {
    for (int change = 0; change < 6; change++) {
        Stage *stage = stage_create(false);
        View *view = &stage->view;
        VaultDoors doors = {.sector = vault_site(1, (Cell){0, 0, 1}),
                            .opening_tick = view->terrain.tick + 30};
        view->terrain.find_doors = find_doors;
        view->terrain.door_owner = &doors;
        view->body.position = cell_centre(vault_doorstep(maze_vault(view->terrain.maze, doors.sector)));
        float quiet = stage_listen(stage, 10).peak;
        view->shot.age = change == 0 ? 0 : LONG_AGO;
        view->walked = change == 1;
        view->body.reload_ticks = change == 2 ? PISTOL->reload_ticks : 0;
        view->status.vitals.hurt.tick = change == 3;
        view->status.vitals.health = change == 4 ? 10 : 100;
        doors.opening = (uint64_t)(change == 5) << VAULT_GATE;
        assert_true(finish(stage, 15).peak > quiet + 12);
    }
}

static void *fill_for_a_while(void *sound) {
    float samples[2 * 100];
    for (int i = 0; i < 200; i++) {
        sound_fill(sound, samples, 100);
    }
    return NULL;
}

TEST(the_two_threads_need_no_lock) {
    Stage *stage = stage_create(false);
    stage_add(stage, THING_STALKER, 0, 1);
    pthread_t audio;
    assert_int_equal(pthread_create(&audio, NULL, fill_for_a_while, stage->sound), 0);
    for (int i = 0; i < 2000; i++) {
        sound_update(stage->sound, i % 8 ? &stage->view : NULL);
    }
    pthread_join(audio, NULL);
    Levels levels = finish(stage, 60);
    assert_true(levels.right > levels.left + 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_is_louder_on_the_left_and_swaps_on_turning),
        cmocka_unit_test(walls_distance_and_the_head_shade_a_shot),
        cmocka_unit_test(a_swelling_ghost_grows),
        cmocka_unit_test(nothing_clips_in_a_crowd),
        cmocka_unit_test(a_warning_is_heard_over_a_crowd),
        cmocka_unit_test(volume_zero_is_silent),
        cmocka_unit_test(a_pause_falls_silent),
        cmocka_unit_test(each_event_and_click_makes_a_sound),
        cmocka_unit_test(what_the_view_shows_is_heard),
        cmocka_unit_test(the_two_threads_need_no_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
