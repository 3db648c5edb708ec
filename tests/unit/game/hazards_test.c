#include "common/world/hazard.h"
#include "tests/unit/game/party.h"

#include <stdio.h>

static Cell site;

static const HazardRow *row(void) {
    return hazard_row(game->terrain.maze, site.depth);
}

static Position ahead(int cells) {
    return position_add(cell_centre(position_cell(player_position(ada))),
                        offset_scale(offset_toward(ada->hero.body.heading), cells * FIXED_ONE));
}

static void face_hazard(int depth, int cells) {
    char order[32];
    camp(1, 7);
    stage(ada, "peace");
    snprintf(order, sizeof order, "depth %d", depth);
    stage(ada, order);
    snprintf(order, sizeof order, "hazard %d", cells);
    stage(ada, order);
    site = position_cell(ahead(cells));
    assert_true(maze_has_hazard(game->terrain.maze, site));
}

static HazardMoment moment(void) {
    return hazard_moment(row(), game_seed(game), site, game_tick(game));
}

/* To the first tick of a pose. Meanwhile the hero is held in place, and kept from harm. */
static void await_pose(Pose pose) {
    Body body = ada->hero.body;
    do {
        ada->vitals.stage_end = game_tick(game) + 2;
        run_ticks(1);
        ada->hero.body = body;
    } while (moment().pose != pose || moment().age > 0);
    ada->vitals.stage_end = 0;
}

static void run_round(void) {
    run_ticks((row()->rest_beats + row()->warning_beats + row()->strike_beats) * BEAT_TICKS);
}

TEST(each_that_hurts_warns_first_and_is_named_as_the_cause) {
    const struct {
        int depth;
        ThingKind kind;
        int damage;
    } cases[] = {{1, THING_BLADE, 12}, {7, THING_VENT, 24}, {10, THING_MAW, 22}, {13, THING_BLADE, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        face_hazard(cases[i].depth, 0);
        await_pose(POSE_READY);
        int health = ada->hero.health;
        run_ticks((row()->rest_beats + row()->warning_beats) * BEAT_TICKS);
        assert_int_equal(ada->hero.health, health);
        assert_true(row()->warning_beats * BEAT_TICKS >= TICKS_FROM_MS(700));
        run_ticks(row()->strike_beats * BEAT_TICKS);
        assert_int_equal(ada->hero.health, health - cases[i].damage);
        assert_int_equal(ada->vitals.hurt.cause, cases[i].kind);
        assert_int_equal(ada->hero.is_snuffed, cases[i].kind == THING_MAW);
    }
}

TEST(whoever_sets_out_as_a_strike_ends_gets_across) {
    for (int depth = 1; depth <= 7; depth += 6) {
        face_hazard(depth, 1);
        Position far_side = ahead(2);
        run_round();
        await_pose(POSE_READY);
        hold(ada, (Input){.forward = INPUT_STRIDE});
        run_ms(750);
        hold(ada, (Input){0});
        run_round();
        assert_true(position_within(player_position(ada), far_side, FIXED_ONE / 4));
        assert_int_equal(events[EVENT_DAMAGE], 0);
    }
}

TEST(a_hunter_that_is_led_into_one_dies_to_the_credit_of_its_prey) {
    for (int depth = 1; depth <= 10; depth += depth == 1 ? 6 : 3) {
        face_hazard(depth, 3);
        await_pose(POSE_WINDING_UP);
        hunter_wake(game, put_stalker(game, site, 50, 0, 0), ada);
        run_round();
        assert_int_equal(events[EVENT_KILL], 1);
        assert_true(ada->hero.score > 0);
    }
}

TEST(peace_stills_them_until_one_is_staged) {
    face_hazard(7, 0);
    game->has_staged_hazard = false;
    run_round();
    assert_int_equal(events[EVENT_DAMAGE], 0);
}

TEST(a_vent_lights_the_maze_while_it_flares) {
    face_hazard(7, 1);
    hold(ada, (Input){.shutter = true});
    int lit[POSE_COUNT] = {0};
    for (int i = 0; i < 4 * TICKS_PER_SECOND; i++) {
        run_ticks(1);
        lit[moment().pose] += game_is_lit_at(game, player_position(ada));
    }
    assert_int_equal(lit[POSE_STRIKING], TICKS_PER_SECOND);
    /* Its neighbours keep other beats. */
    assert_true(lit[POSE_READY] + lit[POSE_WINDING_UP] < 3 * TICKS_PER_SECOND);
}

TEST(a_maw_drags_in_whoever_stands_still_but_not_whoever_walks_away) {
    for (int walks = 0; walks < 2; walks++) {
        face_hazard(10, 2);
        await_pose(POSE_WINDING_UP);
        hold(ada, (Input){.forward = walks ? -INPUT_STRIDE : 0});
        run_ms(2500);
        assert_int_equal(events[EVENT_DAMAGE], !walks);
    }
}

TEST(wading_is_slow_and_wakes_a_sleeper_that_a_dry_step_does_not) {
    face_hazard(4, 2);
    const Hunter *sleeper = put_stalker(game, position_cell(ahead(-4)), 50, 0, 0);
    hold(ada, (Input){.forward = INPUT_STRIDE, .shutter = true});
    run_ms(550);
    assert_false(hazard_is_flooded(game->terrain.maze, player_position(ada)));
    assert_int_equal(sleeper->look.pose, POSE_ASLEEP);
    assert_between(100 * offset_length(ada->hero.body.velocity) / EXPEDITION->walking_speed, 98, 100);
    run_ms(450);
    assert_int_equal(sleeper->look.pose, POSE_READY);
    assert_between(100 * offset_length(ada->hero.body.velocity) / EXPEDITION->walking_speed, 73, 77);
}

TEST(water_slows_a_hunter_more_than_a_hero) {
    face_hazard(4, 3);
    Hunter *hunter = put_stalker(game, site, 50, 0, CELLS_PER_SECOND(2));
    hunter_wake(game, hunter, ada);
    Fixed strides[2] = {0};
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        Position before = hunter->position;
        run_ticks(1);
        Fixed *stride = &strides[hazard_is_flooded(game->terrain.maze, before)];
        *stride = MAX(*stride, offset_length(position_offset(before, hunter->position)));
    }
    assert_between(100 * strides[1] / MAX(strides[0], 1), 53, 56);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_that_hurts_warns_first_and_is_named_as_the_cause),
        PARTY_TEST(whoever_sets_out_as_a_strike_ends_gets_across),
        PARTY_TEST(a_hunter_that_is_led_into_one_dies_to_the_credit_of_its_prey),
        PARTY_TEST(peace_stills_them_until_one_is_staged),
        PARTY_TEST(a_vent_lights_the_maze_while_it_flares),
        PARTY_TEST(a_maw_drags_in_whoever_stands_still_but_not_whoever_walks_away),
        PARTY_TEST(wading_is_slow_and_wakes_a_sleeper_that_a_dry_step_does_not),
        PARTY_TEST(water_slows_a_hunter_more_than_a_hero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
