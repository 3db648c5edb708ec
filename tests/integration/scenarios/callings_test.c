/* Abilities over a network, and as bots use them. */
#include "client/bot/choosing.h"
#include "common/world/ability.h"
#include "tests/integration/scenarios/scenario.h"

static SimClient *land(Sim *sim, const char *calling_order, Impairment link) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = link);
    must_stage(ada, "peace");
    must_stage(ada, calling_order);
    must_stage(ada, "depth 1");
    return ada;
}

SCENARIO(a_step_through_a_wall_shows_at_once_on_a_slow_link_and_is_never_corrected) {
    SimClient *ada = land(sim, "calling delver", (Impairment){.lag_ms = 200});
    sim_run_ms(sim, 2000);
    Cell cell = position_cell(sim_view(ada)->body.position);
    Side side = 0;
    while (!ability_can_pass(sim_game(sim)->terrain.maze, cell, side)) {
        assert_true(++side < SIDE_COUNT);
    }
    sim_turn_to(ada, (Angle)(side * ANGLE_QUARTER));
    uint64_t corrections = sim_state(ada)->counts.corrections;
    ada->controls.ability = true;
    sim_run_ms(sim, 20);
    assert_true(cell_equal(position_cell(sim_view(ada)->body.position), cell_beside(cell, side)));
    assert_true(cell_equal(position_cell(player_position(sim_player(ada))), cell));
    sim_run_ms(sim, 1000);
    assert_true(cell_equal(position_cell(player_position(sim_player(ada))), cell_beside(cell, side)));
    assert_int_equal(sim_state(ada)->counts.corrections, corrections);
}

static bool is_hunter_sensed(SimClient *client) {
    static Scene scene;
    view_to_scene(sim_view(client), &scene);
    bool is_sensed = false;
    for (size_t i = 0; i < scene.thing_count; i++) {
        is_sensed |= scene.things[i].is_sensed && thing_is(scene.things[i].look.kind, CATEGORY_ENEMY);
    }
    return is_sensed;
}

SCENARIO(a_seers_mate_sees_a_hunter_through_a_wall) {
    SimClient *ada = land(sim, "calling seer", (Impairment){0});
    SimClient *ben = JOIN(.name = "ben");
    Game *game = sim_game(sim);
    Cell cell = position_cell(player_position(sim_player(ben)));
    do {
        cell = cell_shift(cell, 1, 0);
    } while (ray_is_clear(&game->terrain, player_position(sim_player(ben)), cell_centre(cell)));
    hunter_spawn(game, THING_GUARD, cell, 0)->is_staged = true;
    hunters_index(game);
    sim_run_ms(sim, 500);
    assert_false(is_hunter_sensed(ben));
    ada->controls.ability = true;
    AWAIT(is_hunter_sensed(ben), 500);
}

static void await_use_by_bot(SimClient *client, int milliseconds) {
    Sim *sim = client->sim;
    sim_give_brain(client, BEHAVIOUR_PLAY, 1);
    AWAIT(bot_counts(client->bot)->events[EVENT_ABILITY] > 0, milliseconds);
}

static void fight_brute_as(Sim *sim, const char *calling_order) {
    SimClient *ada = land(sim, calling_order, (Impairment){0});
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    sim_run_ms(sim, 5000);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sim_player(ada)->hero.body.ability_ticks, 0);
        sim_run_ms(sim, 500);
    }
    for (int i = 0; i < 6 && sim_player(ada)->hero.body.ability_ticks == 0; i++) {
        must_stage(ada, "health 100");
        sim_stage(ada, "spawn brute 3", sim->now + SECOND, &(Problem){""});
        sim_run_ms(sim, 2000);
    }
    assert_true(bot_counts(ada->bot)->events[EVENT_ABILITY] > 0);
}

SCENARIO(a_bot_keeps_its_ward_until_it_is_attacked) {
    fight_brute_as(sim, "calling sentinel");
}

SCENARIO(a_bot_keeps_its_flare_for_a_hunter) {
    fight_brute_as(sim, "calling lamplighter");
}

SCENARIO(a_bot_takes_a_short_cut_through_a_wall) {
    await_use_by_bot(land(sim, "calling delver", (Impairment){0}), 120000);
}

TEST(a_bot_weighs_a_bargain_by_what_it_has_left) {
    Status status = {.mode = MODE_EXPEDITION,
                     .vitals.health = 100,
                     .sheet.full_health = 100,
                     .journey = {.fuel_ticks = 10 * TICKS_PER_SECOND, .gloam_seconds = 150}};
    offer_add(&status.offer, THING_RED_TALLOW, 0);
    offer_add(&status.offer, THING_GLOAMS_DUE, 0);
    assert_int_equal(choosing_best_card(&status, (Taste){0}), THING_RED_TALLOW);
    status.vitals.health = 40;
    assert_int_equal(choosing_best_card(&status, (Taste){0}), THING_NONE);
    status.journey.gloam_seconds = 420;
    assert_int_equal(choosing_best_card(&status, (Taste){0}), THING_GLOAMS_DUE);
    assert_int_equal(choosing_best_card(&status, (Taste){.defers = true}), THING_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_step_through_a_wall_shows_at_once_on_a_slow_link_and_is_never_corrected),
        PREPARED(a_seers_mate_sees_a_hunter_through_a_wall),
        PREPARED(a_bot_keeps_its_ward_until_it_is_attacked),
        PREPARED(a_bot_keeps_its_flare_for_a_hunter),
        PREPARED(a_bot_takes_a_short_cut_through_a_wall),
        cmocka_unit_test(a_bot_weighs_a_bargain_by_what_it_has_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
