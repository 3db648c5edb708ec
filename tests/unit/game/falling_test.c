#include "tests/unit/game/party.h"

static void revive_ada(void) {
    put(bob, player_position(ada));
    use(bob, EXPEDITION->revival_ticks);
}

TEST(each_fall_bleeds_out_sooner) {
    land(2, DEMAND_BEACONS);
    static const int seconds[] = {30, 15, 8, 8};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        stage(ada, "health 0");
        assert_int_equal(ada->vitals.stage_end - game_tick(game), seconds[i] * TICKS_PER_SECOND);
        revive_ada();
        assert_true(player_is_alive(ada));
    }
}

TEST(a_revival_is_a_hold_that_costs_oil_and_that_damage_breaks) {
    land(2, DEMAND_BEACONS);
    stage(ada, "health 0");
    put(bob, player_position(ada));
    run_ms(5000);
    hold(bob, (Input){.use = true});
    run_ticks(EXPEDITION->revival_ticks - 10);
    player_hurt(game, bob, 1, THING_STALKER, player_position(bob));
    run_ticks(EXPEDITION->revival_ticks - 10);
    assert_int_equal(ada->hero.life, LIFE_FALLEN);
    int32_t fuel = bob->hero.fuel_ticks;
    run_ticks(10);
    assert_int_equal(ada->hero.health, EXPEDITION->revived_health);
    assert_int_equal(bob->hero.fuel_ticks, fuel - 10 - EXPEDITION->revival_fuel_ticks);
}

TEST(a_lone_hero_rises_once_in_each_stratum_for_all_their_oil) {
    land(1, DEMAND_BEACONS);
    for (int stratum = 0; stratum < 2; stratum++) {
        stage(ada, stratum ? "depth 4" : "depth 3");
        stage(ada, "fuel 100");
        stage(ada, "health 0");
        run_ms(3000);
        assert_true(player_is_alive(ada));
        assert_int_equal(ada->hero.fuel_ticks, 0);
    }
    stage(ada, "health 0");
    run_ticks(1);
    assert_int_equal(ada->hero.life, LIFE_DEAD);
}

static void let_ada_die(void) {
    stage(ada, "health 0");
    for (int second = 0; second < 31; second++) {
        hold(bob, (Input){.pitch = (int8_t)second});
        run_ms(1000);
    }
    assert_int_equal(ada->hero.life, LIFE_WISP);
}

TEST(a_wisp_passes_walls_keeps_near_and_returns_by_its_lantern) {
    land(2, DEMAND_BEACONS);
    Position death = player_position(ada);
    put(bob, cell_centre(game->expedition.plan.doorstep));
    let_ada_die();
    run_ms(500);
    assert_true(position_within(player_position(ada), player_position(bob), FIXED_ONE));
    hold(ada, (Input){.heading = ANGLE_QUARTER / 3, .forward = INPUT_STRIDE, .fire = true});
    run_ms(4000);
    assert_false(position_within(player_position(ada), player_position(bob), CELLS(10)));
    assert_int_equal(ada->shots, 0);

    put(bob, death);
    assert_int_equal(bob->hero.lanterns, 1);
    put(bob, cell_centre(game->expedition.plan.tasks[0]));
    assert_int_equal(ada->hero.life, LIFE_WISP);
    use(bob, EXPEDITION->kindling_ticks);
    assert_true(player_is_alive(ada));
    assert_true(position_within(player_position(ada), player_position(bob), FIXED_ONE));
}

TEST(a_wisp_returns_at_the_next_camp) {
    land(2, DEMAND_BEACONS);
    let_ada_die();
    put(bob, cell_centre(vault_hole(&depth_vault(game)->layout)));
    assert_true(player_is_alive(ada) && ada->hero.is_in_camp);
    assert_int_equal(events[EVENT_RETURN], 1);
}

TEST(when_nobody_stands_the_run_ends_and_a_restart_brings_a_new_maze) {
    land(2, DEMAND_EMBER);
    uint64_t seed = game_seed(game);
    player_earn(game, ada, 10);
    assert_int_equal(bob->hero.score, ada->hero.score);
    stage(ada, "health 0");
    stage(bob, "health 0");
    run_ticks(1);
    assert_int_equal(events[EVENT_DEATH], 2);
    game_apply(game, &(GameCommand){COMMAND_RESTART, .slot = bob->slot});
    run_ticks(2);
    assert_int_not_equal(game_seed(game), seed);
    assert_true(bob->hero.is_in_camp && bob->hero.score == 0);
    assert_int_equal(game->expedition.depth, 1);
    game_apply(game, &(GameCommand){COMMAND_RESTART, .slot = ada->slot});
    run_ticks(2);
    assert_true(position_within(player_position(ada), player_position(bob), CELLS(3)));
}

TEST(a_latecomer_has_the_partys_level_and_its_lowest_health_and_oil) {
    land(2, DEMAND_EMBER);
    player_earn(game, ada, 2000);
    stage(ada, "health 33");
    stage(bob, "fuel 12");
    const Player *late = join(2);
    assert_true(late->hero.level == ada->hero.level && late->hero.level > 1);
    assert_int_equal(late->hero.health, 33);
    assert_int_equal(late->hero.fuel_ticks, 12 * TICKS_PER_SECOND);
    assert_true(position_within(player_position(late), player_position(ada), VIEW_DISTANCE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(each_fall_bleeds_out_sooner),
        PARTY_TEST(a_revival_is_a_hold_that_costs_oil_and_that_damage_breaks),
        PARTY_TEST(a_lone_hero_rises_once_in_each_stratum_for_all_their_oil),
        PARTY_TEST(a_wisp_passes_walls_keeps_near_and_returns_by_its_lantern),
        PARTY_TEST(a_wisp_returns_at_the_next_camp),
        PARTY_TEST(when_nobody_stands_the_run_ends_and_a_restart_brings_a_new_maze),
        PARTY_TEST(a_latecomer_has_the_partys_level_and_its_lowest_health_and_oil),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
