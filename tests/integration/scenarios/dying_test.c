#include "server/game/core/spawn.h"
#include "tests/integration/scenarios/scenario.h"

static void ask_restart(SimClient *client) {
    client_request(client->client, (Request){.kind = REQUEST_RESTART});
}

static uint64_t seed_of(SimClient *client) {
    return sim_view(client)->status.maze.seed;
}

SCENARIO(a_lone_death_ends_the_run_and_a_restart_brings_a_new_seed) {
    SimClient *ada = JOIN(.name = "ada");
    player_earn(sim_game(sim), sim_player(ada), 250);
    stage_fell(ada);
    AWAIT(sim_message(ada, MESSAGE_RUN_STORED), 500);
    const ScoreTable *scores = &sim_message(ada, MESSAGE_RUN_STORED)->scores;
    assert_int_equal(scores->own_rank, 1);
    assert_int_equal(scores->rows[0].score, 250);
    assert_string_equal(scores->rows[0].name, "ada");
    assert_int_equal(sim_view(ada)->status.life, LIFE_DEAD);

    Position death = player_position(sim_player(ada));
    ada->controls = (Controls){.forward = INPUT_STRIDE, .fire = true};
    sim_run_ms(sim, 1000);
    assert_true(position_equal(player_position(sim_player(ada)), death));
    assert_int_equal(sim_player(ada)->shots, 0);

    ada->controls = (Controls){0};
    ask_restart(ada);
    assert_true(stage_await_life(ada, LIFE_ALIVE, 500));
    assert_int_not_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_equal(seed_of(ada), maze_desc(sim_game(sim)->terrain.maze).seed);
    assert_int_equal(sim_view(ada)->status.sheet.score, 0);
    assert_int_equal(sim_view(ada)->status.sheet.level, 1);
    assert_int_equal(sim_view(ada)->status.vitals.health, 100);
}

SCENARIO(a_mortal_wound_stops_the_player_in_the_same_tick_on_both_ends) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 150});
    stage_place(ada, cell_centre(stage_calm_corridor(sim, 6, 5)), 0);
    sim_run_ms(sim, 1000);
    ada->controls = (Controls){.forward = INPUT_STRIDE, .fire = true};
    sim_run_ms(sim, 800);
    player_hurt(sim_game(sim), sim_player(ada), 100, THING_TRAP, player_position(sim_player(ada)));
    assert_true(stage_await_life(ada, LIFE_DEAD, 500));
    assert_int_equal(sim_view(ada)->status.vitals.health, 0);
    assert_int_equal(sim_state(ada)->counts.corrections, 0);
    assert_int_equal(sim_state(ada)->counts.shots, sim_player(ada)->shots);
}

SCENARIO(the_living_cannot_restart) {
    SimClient *ada = JOIN(.name = "ada");
    ask_restart(ada);
    sim_run_ms(sim, 500);
    assert_int_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_equal(ada->events[EVENT_RESTART], 0);
}

SCENARIO(a_mate_who_stays_close_revives_the_fallen) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    Cell start = stage_calm_corridor(sim, 3, 8);
    stage_place(ada, cell_centre(start), 0);
    stage_place(bob, cell_centre(cell_shift(start, 3, 0)), 0);
    stage_fell(ada);
    AWAIT(bob->events[EVENT_FALL] == 1, 500);
    assert_int_equal(sim_seen(bob, sim_player(ada)->id)->look.pose, POSE_FALLEN);
    sim_run_ms(sim, 2000);
    assert_int_equal(sim_view(ada)->status.life, LIFE_FALLEN);
    assert_int_equal(sim_view(bob)->status.goal.kind, GOAL_REVIVE);

    assert_true(stage_walk_to(bob, start));
    assert_true(stage_await_life(ada, LIFE_ALIVE, 2000));
    assert_between(sim_view(ada)->status.vitals.health, 1, 99);
    assert_null(sim_message(ada, MESSAGE_RUN_STORED));
}

SCENARIO(the_unrevived_restart_near_their_party_after_watching_it) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    Cell start = stage_calm_corridor(sim, 3, 16);
    stage_place(ada, cell_centre(start), 0);
    stage_place(bob, cell_centre(cell_shift(start, 3, 0)), 0);
    stage_fell(ada);
    assert_true(stage_await_life(ada, LIFE_DEAD, 13000));

    ask_restart(ada);
    assert_true(stage_await_life(ada, LIFE_WAITING, 300));
    assert_int_equal(sim_view(ada)->status.subject, sim_player(bob)->id);
    assert_true(stage_await_life(ada, LIFE_ALIVE, 3500));
    Position place = player_position(sim_player(ada));
    assert_int_equal(seed_of(ada), SCENARIO_SEED);
    assert_false(position_within(place, cell_centre(start), DEATH_DISTANCE));
    assert_true(position_within(place, player_position(sim_player(bob)), VIEW_DISTANCE));
}

SCENARIO(while_another_party_lives_a_restart_is_far_off_in_the_same_maze) {
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    JOIN(.name = "bob", .party = "b");
    Position deep = cell_centre((Cell){3, 3, 4});
    stage_place(ada, deep, 0);
    stage_fell(ada);
    assert_true(stage_await_life(ada, LIFE_DEAD, 300));
    ask_restart(ada);
    assert_true(stage_await_life(ada, LIFE_ALIVE, 500));
    assert_int_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_equal(sim_view(ada)->body.position.depth, 1);
    assert_true(offset_length(position_offset(deep, sim_view(ada)->body.position)) > CELLS(200));
}

SCENARIO(a_new_round_loses_no_living_hero_present_or_away) {
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    SimClient *bob = JOIN(.name = "bob", .party = "b");
    stage_place(ada, cell_centre((Cell){3, 3, 2}), 0);
    stage_place(bob, cell_centre((Cell){3, 3, 5}), 0);
    player_earn(sim_game(sim), sim_player(ada), 100);
    player_earn(sim_game(sim), sim_player(bob), 200);
    KeyPair key = bob->key;
    sim_leave(bob);
    sim_run_ms(sim, 100);

    clients_apply(sim->server, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    AWAIT(ada->events[EVENT_ROUND] == 1, 500);
    assert_int_not_equal(seed_of(ada), SCENARIO_SEED);
    assert_int_equal(sim_state(ada)->counts.resumptions, 0);
    bob = JOIN(.name = "bob", .key = &key);
    const Hero *heroes[] = {&sim_player(ada)->hero, &sim_player(bob)->hero};
    assert_int_equal(heroes[0]->score, 100 * 2);
    assert_int_equal(heroes[1]->score, 200 * 5);
    assert_int_equal(heroes[0]->body.position.depth, 2);
    assert_int_equal(heroes[1]->body.position.depth, 5);
    for (size_t i = 0; i < COUNT_OF(heroes); i++) {
        assert_true(heroes[i]->level > 1);
        assert_int_equal(heroes[i]->world, sim_game(sim)->world);
        assert_false(maze_in_vault(sim_game(sim)->terrain.maze, position_cell(heroes[i]->body.position)));
    }
}

SCENARIO(a_party_that_has_all_fallen_is_not_kept_waiting) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    stage_fell(ada);
    stage_fell(bob);
    assert_true(stage_await_life(ada, LIFE_DEAD, 600));
    ask_restart(ada);
    assert_true(stage_await_life(ada, LIFE_ALIVE, 500));
    ask_restart(bob);
    assert_true(stage_await_life(bob, LIFE_ALIVE, 4000));
    assert_int_equal(sim_game(sim)->round, 2);
    assert_true(
        position_within(player_position(sim_player(ada)), player_position(sim_player(bob)), CELLS(10)));
}

SCENARIO(standing_still_is_fatal) {
    SimClient *ada = JOIN(.name = "ada", .frame = SECOND / 30);
    AWAIT(ada->events[EVENT_DEATH] == 1, 10 * 60 * 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(a_lone_death_ends_the_run_and_a_restart_brings_a_new_seed),
        RUNNING(a_mortal_wound_stops_the_player_in_the_same_tick_on_both_ends),
        RUNNING(the_living_cannot_restart),
        RUNNING(a_mate_who_stays_close_revives_the_fallen),
        RUNNING(the_unrevived_restart_near_their_party_after_watching_it),
        RUNNING(while_another_party_lives_a_restart_is_far_off_in_the_same_maze),
        RUNNING(a_new_round_loses_no_living_hero_present_or_away),
        RUNNING(a_party_that_has_all_fallen_is_not_kept_waiting),
        RUNNING(standing_still_is_fatal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
