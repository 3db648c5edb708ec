#include "client/sound/soundscape.h"
#include "common/world/hazard.h"
#include "tests/support/test.h"
#include "tests/unit/sound/stage.h"

static Stage *stage_at(Depth depth) {
    Stage *stage = stage_create_expedition(false);
    maze_destroy(stage->view.terrain.maze);
    stage->view.terrain.maze = maze_create((MazeDesc){.seed = 1, .stratum_depths = 3}, MAZE_VIEWER_SECTORS);
    stage->view.body.position.depth = depth;
    stage->view.body.is_shuttered = true;
    return stage;
}

/* Depths that are 21 apart have the same drone, and lie in different strata. */
TEST(each_stratum_has_a_quiet_air_of_its_own) {
    for (Depth depth = 1; depth <= 10; depth += 3) {
        Stage *stage = stage_at(depth);
        Stage *other = stage_at(depth + 21);
        stage_listen_beside(stage, other, 3 * TICKS_PER_SECOND);
        float difference = stage_listen_beside(stage, other, 2 * TICKS_PER_SECOND).both;
        Levels own = stage_listen(stage, 2 * TICKS_PER_SECOND);
        assert_true(own.both > -55 && own.both < -30);
        assert_true(difference > own.both - 4);
        stage_destroy(stage);
        stage_destroy(other);
    }
}

TEST(the_foundrys_hammer_falls_whenever_a_vent_flares) {
    Stage *stage = stage_at(7);
    const HazardRow *vent = hazard_row(stage->view.terrain.maze, 7);
    int flares = 0;
    for (uint32_t i = 0; i < 4 * TICKS_PER_SECOND * 20; i++) {
        View *view = &stage->view;
        view->terrain.tick = i / 20;
        HazardMoment moment = hazard_moment(vent, 1, (Cell){i % 20, 0, 7}, view->terrain.tick);
        VoicePool pool = {0};
        soundscape_play(soundscape_of(view), view, 1, &pool);
        bool falls = pool.slots[0].request.cue == CUE_HAMMER || pool.slots[1].request.cue == CUE_HAMMER;
        bool flares_now = moment.pose == POSE_STRIKING && moment.age == 0;
        assert_int_equal(falls, view->terrain.tick % TICKS_PER_SECOND == 0);
        assert_true(falls || !flares_now);
        flares += flares_now;
    }
    assert_int_equal(flares, 20);
    stage_destroy(stage);
}

TEST(whatever_walks_splashes_in_water_and_nowhere_else) {
    Stage *stage = stage_at(4);
    Maze *maze = stage->view.terrain.maze;
    int splashes = 0;
    for (uint32_t x = 0; x < 64; x++) {
        Cell cell = {x, 5, 4};
        Cue cue = soundscape_step(maze, cell_centre(cell), CUE_HUNTER_STEP);
        assert_int_equal(cue, maze_has_hazard(maze, cell) ? CUE_SPLASH : CUE_HUNTER_STEP);
        assert_int_equal(soundscape_step(maze, cell_centre(cell), CUE_NONE), CUE_NONE);
        splashes += cue == CUE_SPLASH;
    }
    assert_between(splashes, 1, 63);
    stage_destroy(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stratum_has_a_quiet_air_of_its_own),
        cmocka_unit_test(the_foundrys_hammer_falls_whenever_a_vent_flares),
        cmocka_unit_test(whatever_walks_splashes_in_water_and_nowhere_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
