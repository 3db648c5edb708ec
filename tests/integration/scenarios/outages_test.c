#include "tests/integration/scenarios/scenario.h"

static SimClient *join_in_corridor(Sim *sim, Impairment link, int length) {
    SimClient *client = JOIN(.name = "ada", .link = link);
    stage_place(client, cell_centre(stage_calm_corridor(sim, length, 8)), 0);
    sim_run_ms(sim, 1500);
    return client;
}

SCENARIO(prediction_recovers_after_a_short_outage) {
    SimClient *ada = join_in_corridor(sim, (Impairment){.lag_ms = 80}, 2);
    sim_cut_link(ada);
    ada->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 500);
    ada->controls.forward = 0;
    sim_restore_link(ada);
    sim_run_ms(sim, 2500);
    assert_true(position_equal(sim_view(ada)->body.position, player_position(sim_player(ada))));
    assert_int_equal(sim_state(ada)->counts.resumptions, 0);
}

SCENARIO(after_a_minute_of_silence_a_player_resumes_from_a_new_address_on_a_full_server) {
    sim->options.max_players = 2;
    sim_start_server(sim);
    SimClient *ada = join_in_corridor(sim, BAD_LINK, 1);
    SimClient *bob = JOIN(.name = "bob");
    sim_player(bob)->vitals.stage_end = TICK_MAX;
    sim_player(ada)->hero.health = 42;
    sim_player(ada)->hero.score = 900;
    Position place = player_position(sim_player(ada));

    sim_cut_link(ada);
    sim_run_ms(sim, 2800);
    assert_non_null(sim_player(ada));
    sim_run_ms(sim, 600);
    assert_null(sim_player(ada));
    assert_int_equal(sim_state(ada)->phase, CLIENT_RECONNECTING);
    assert_int_equal(sim_state(JOIN(.name = "cy"))->disconnect_reason, DISCONNECT_FULL);
    sim_run_ms(sim, 57000);

    sim_network_move(ada->transport, 0x0a0000f0);
    sim_restore_link(ada);
    AWAIT(sim_state(ada)->phase == CLIENT_JOINED, 4000);
    const View *view = sim_view(ada);
    assert_true(position_equal(view->body.position, place));
    assert_int_equal(view->status.vitals.health, 42);
    assert_int_equal(view->status.sheet.score, 900);
    assert_string_equal(sim_state(ada)->welcome.party, sim_state(bob)->welcome.party);
    assert_int_equal(sim_game(sim)->players.count, 2);
}

SCENARIO(a_change_of_address_alone_is_ridden_through) {
    SimClient *ada = join_in_corridor(sim, (Impairment){.lag_ms = 40}, 1);
    sim_network_move(ada->transport, 0x0a0000f0);
    AWAIT(sim_state(ada)->counts.resumptions == 1, 5000);
    assert_int_equal(sim_game(sim)->players.count, 1);
}

SCENARIO(a_client_gives_up_in_the_end_and_its_place_is_freed) {
    sim->options.max_players = 1;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada");
    sim_cut_link(ada);
    AWAIT(sim_state(ada)->phase == CLIENT_ENDED, 140000);
    assert_int_equal(sim_state(JOIN(.name = "bob"))->phase, CLIENT_JOINED);
}

SCENARIO(a_stall_of_half_a_second_is_not_punished) {
    SimClient *ada = join_in_corridor(sim, (Impairment){.lag_ms = 80}, 6);
    Position start = player_position(sim_player(ada));
    ada->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 500);
    ada->is_stalled = true;
    sim_run_ms(sim, 500);
    ada->is_stalled = false;
    sim_run_ms(sim, 1000);
    ada->controls.forward = 0;
    sim_run_ms(sim, 1000);
    assert_between(position_offset(start, player_position(sim_player(ada))).x, 116 * CLASSIC->walking_speed,
                   124 * CLASSIC->walking_speed);
    assert_int_equal(sim_state(ada)->counts.corrections + sim_state(ada)->counts.resumptions, 0);
}

SCENARIO(clients_follow_a_server_that_has_lost_time) {
    SimClient *ada = join_in_corridor(sim, (Impairment){.lag_ms = 80}, 3);
    sim->next_step += 1500 * MILLISECOND;
    sim_run_ms(sim, 5000);
    Position start = player_position(sim_player(ada));
    ada->controls.forward = INPUT_STRIDE;
    AWAIT(!position_equal(start, player_position(sim_player(ada))), 250);
    assert_int_equal(sim_state(ada)->counts.resumptions, 0);
}

static void run_double_speed(SimClient *client, Micros now) {
    Micros start = *(Micros *)client->desc.owner;
    client_update(client->client, now + (now - start), client->controls);
}

SCENARIO(a_clock_at_double_speed_gains_no_distance_and_no_shots) {
    SimClient *cheat = join_in_corridor(sim, (Impairment){0}, 6);
    Micros start = sim->now;
    Position from = player_position(sim_player(cheat));
    cheat->desc.driver = run_double_speed;
    cheat->desc.owner = &start;
    cheat->desc.frame = SECOND / 120;
    cheat->controls = (Controls){.forward = INPUT_STRIDE, .fire = true};
    sim_run_ms(sim, 1500);
    assert_between(position_offset(from, player_position(sim_player(cheat))).x, 45 * CLASSIC->walking_speed,
                   90 * CLASSIC->walking_speed);
    assert_between(sim_player(cheat)->shots, 1, 6);
}

TEST(an_input_is_taken_once_and_its_view_is_bounded_by_what_was_acknowledged) {
    InputQueue queue = {0};
    InputPacket packet = {.acknowledged = 999, .newest = 1002, .count = 3};
    packet.inputs[2] = (Input){.heading = 5, .fire = true, .view_lag = REWIND_MAX_TICKS};
    input_queue_put(&queue, &packet, 1000);
    packet.acknowledged = 900;
    packet.inputs[2].heading = 6;
    input_queue_put(&queue, &packet, 1000);
    packet.newest = 1000 + 2 * INPUT_LEAD_LIMIT;
    input_queue_put(&queue, &packet, 1000);

    Input input;
    assert_false(input_queue_get(&queue, 1000, &input));
    assert_false(input_queue_get(&queue, packet.newest, &input));
    assert_true(input_queue_get(&queue, 1002, &input));
    assert_int_equal(input.heading, 5);
    assert_int_equal(input.view_lag, 3 + VIEW_DELAY_LIMIT);
}

SCENARIO(counters_cross_every_boundary_unnoticed) {
    const int bits[] = {16, 31, 32};
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        Game *game = sim_game(sim);
        game->terrain.tick = ((Tick)1 << bits[i]) - 600;
        game->shared->last_id = ENTITY_ID_MAX - 2;
        sim->now += (Micros)1 << (bits[i] + 10);
        sim->next_step = sim->now;
        SimClient *bots[4];
        for (size_t b = 0; b < COUNT_OF(bots); b++) {
            bots[b] = sim_give_brain(JOIN(.link = {.lag_ms = 60}), BEHAVIOUR_ROAM, b);
        }
        sim_run_ms(sim, 20000);
        for (size_t b = 0; b < COUNT_OF(bots); b++) {
            const ClientCounts *counts = &sim_state(bots[b])->counts;
            assert_int_equal(sim_state(bots[b])->phase, CLIENT_JOINED);
            assert_true(counts->snapshots_used >= 595 && counts->corrections <= 1 &&
                        counts->resumptions == 0);
            sim_leave(bots[b]);
        }
        sim_run_ms(sim, 1000);
    }
}

SCENARIO(play_is_the_same_where_the_maze_wraps) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 60});
    SimClient *bob = JOIN(.name = "bob");
    stage_place(ada, cell_centre((Cell){UINT32_MAX - 1, UINT32_MAX - 1, 1}), 0);
    stage_place(bob, cell_centre((Cell){UINT32_MAX, 1, 1}), 0);
    assert_true(stage_walk_to(ada, (Cell){1, 1, 1}));
    sim_run_ms(sim, 1500);
    assert_int_equal(sim_state(ada)->counts.corrections, 0);
    assert_true(position_within(sim_seen(bob, sim_player(ada)->id)->position,
                                player_position(sim_player(ada)), CELLS(0.01)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(prediction_recovers_after_a_short_outage),
        PREPARED(after_a_minute_of_silence_a_player_resumes_from_a_new_address_on_a_full_server),
        RUNNING(a_change_of_address_alone_is_ridden_through),
        PREPARED(a_client_gives_up_in_the_end_and_its_place_is_freed),
        RUNNING(a_stall_of_half_a_second_is_not_punished),
        RUNNING(clients_follow_a_server_that_has_lost_time),
        RUNNING(a_clock_at_double_speed_gains_no_distance_and_no_shots),
        cmocka_unit_test(an_input_is_taken_once_and_its_view_is_bounded_by_what_was_acknowledged),
        RUNNING(counters_cross_every_boundary_unnoticed),
        RUNNING(play_is_the_same_where_the_maze_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
