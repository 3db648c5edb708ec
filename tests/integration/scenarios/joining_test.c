#include "server/game/core/party.h"
#include "tests/integration/scenarios/scenario.h"

#include <string.h>

SCENARIO(two_players_join_and_see_each_other_move) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob", .link = {.lag_ms = 80});
    Cell start = stage_calm_corridor(sim, 3, 5);
    stage_place(ada, cell_centre(start), 0);
    stage_place(bob, cell_centre(start), 0);

    ada->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 800);
    ada->controls.forward = 0;
    sim_run_ms(sim, 1500);

    Position truth = player_position(sim_player(ada));
    assert_between(position_offset(cell_centre(start), truth).x, CELLS(2.0), CELLS(2.3));
    assert_true(position_equal(sim_view(ada)->body.position, truth));
    assert_true(position_within(sim_seen(bob, sim_player(ada)->id)->position, truth, CELLS(0.01)));
    AWAIT(strcmp(client_player_name(bob->client, sim_player(ada)->id), "ada") == 0, 1000);
}

SCENARIO(a_party_starts_together_and_parties_far_apart) {
    SimClient *ada = JOIN(.name = "ada", .party = "Red");
    SimClient *bob = JOIN(.name = "bob", .party = "red");
    SimClient *cy = JOIN(.name = "cy");
    assert_string_equal(sim_state(bob)->welcome.party, "Red");
    assert_true(
        position_within(player_position(sim_player(ada)), player_position(sim_player(bob)), CELLS(10)));
    assert_false(
        position_within(player_position(sim_player(ada)), player_position(sim_player(cy)), CELLS(200)));
    sim_run_ms(sim, 500);
    assert_null(sim_seen(cy, sim_player(ada)->id));
}

SCENARIO(open_parties_fill_up_to_their_size) {
    SimClient *clients[10];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = JOIN(.name = "same");
    }
    assert_int_equal(sim_player(clients[0])->party->member_count, 8);
    assert_int_equal(sim_player(clients[9])->party->member_count, 2);
    for (size_t i = 1; i < COUNT_OF(clients); i++) {
        assert_false(
            text_looks_alike(sim_state(clients[i])->welcome.name, sim_state(clients[i - 1])->welcome.name));
    }
}

SCENARIO(mates_know_health_and_direction_however_far) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    Position far = cell_centre((Cell){5000, (uint32_t)-70000, 1});
    stage_place(bob, far, 0);
    sim_player(bob)->hero.health = 37;
    sim_run_ms(sim, 500);
    const ViewEntity *mate = sim_seen(ada, sim_player(bob)->id);
    assert_true(mate->look.is_mate);
    assert_int_equal(mate->look.health, 37);
    assert_true(position_within(mate->position, far, CELLS(0.01)));
}

SCENARIO(a_late_joiner_sees_the_true_state) {
    SimClient *ada = JOIN(.name = "ada");
    Ghost ghost;
    Position place = stage_ghost_meeting(sim, 1000, CELLS(2), false, &ghost);
    stage_place(ada, place, 0);
    ghosts_hit(sim_game(sim), &ghost, sim_player(ada), LOOK_FULL_HEALTH);
    sim_player(ada)->hero.health = 55;
    sim_run_ms(sim, 2000);

    SimClient *bob = JOIN(.name = "bob");
    sim_run_ms(sim, 300);
    assert_int_equal(sim_seen(bob, sim_player(ada)->id)->look.health, 55);
    const View *view = sim_view(bob);
    int banished = 0;
    for (size_t i = 0; i < view->ghost_count; i++) {
        assert_int_equal(view->ghosts[i].state.pose == POSE_BANISHED, view->ghosts[i].ghost.key == ghost.key);
        banished += view->ghosts[i].state.pose == POSE_BANISHED;
    }
    assert_int_equal(banished, 1);
}

SCENARIO(a_leaver_vanishes_and_keeps_their_hero) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    KeyPair key = bob->key;
    EntityId id = sim_player(bob)->id;
    sim_player(bob)->hero.score = 420;
    sim_player(bob)->hero.health = 61;
    Position place = player_position(sim_player(bob));
    AWAIT(sim_seen(ada, id), 500);
    sim_leave(bob);
    AWAIT(ada->events[EVENT_LEFT] == 1, 500);
    assert_null(sim_seen(ada, id));

    bob = JOIN(.name = "bob", .key = &key);
    assert_true(sim_state(bob)->welcome.resumed);
    assert_int_equal(sim_view(bob)->status.sheet.score, 420);
    assert_int_equal(sim_view(bob)->status.vitals.health, 61);
    assert_true(position_equal(sim_view(bob)->body.position, place));
}

SCENARIO(an_empty_world_stands_still) {
    sim_leave(JOIN(.name = "ada"));
    sim_run_ms(sim, 200);
    Tick tick = game_tick(sim_game(sim));
    sim_run_ms(sim, 10000);
    assert_int_equal(game_tick(sim_game(sim)), tick);
    assert_int_equal(server_step(sim->server, sim->now), NEVER);
}

SCENARIO(a_full_server_spawns_in_one_go_unhurt_and_free_to_walk) {
    for (int i = 0; i < sim->options.max_players; i++) {
        sim_connect(sim, &(SimClientDesc){0});
    }
    Game *game = sim_game(sim);
    AWAIT(game->players.count == 64, 2000);
    sim_run_ms(sim, 4000);
    Position before[64];
    for (size_t i = 0; i < 64; i++) {
        SimClient *client = sim->clients.items[i];
        before[i] = player_position(sim_player(client));
        client->controls.forward = INPUT_STRIDE;
        assert_false(maze_in_vault(game->terrain.maze, position_cell(before[i])));
    }
    sim_run_ms(sim, 600);
    for (size_t i = 0; i < 64; i++) {
        const Player *player = sim_player(sim->clients.items[i]);
        assert_int_equal(player->hero.health, 100);
        assert_false(position_within(before[i], player_position(player), CELLS(0.8)));
    }
}

SCENARIO(a_spectator_looks_through_each_player_in_turn) {
    SimClient *ada = JOIN(.name = "ada", .party = "a");
    SimClient *bob = JOIN(.name = "bob", .party = "b");
    SimClient *eye = JOIN(.role = ROLE_SPECTATOR);
    assert_int_equal(sim_game(sim)->players.count, 2);
    assert_int_equal(sim_view(eye)->status.subject, sim_player(ada)->id);
    client_request(eye->client, (Request){.kind = REQUEST_WATCH});
    sim_run_ms(sim, 500);
    assert_false(sim_view(eye)->is_own);
    assert_true(position_equal(sim_view(eye)->body.position, player_position(sim_player(bob))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(two_players_join_and_see_each_other_move),
        RUNNING(a_party_starts_together_and_parties_far_apart),
        RUNNING(open_parties_fill_up_to_their_size),
        RUNNING(mates_know_health_and_direction_however_far),
        RUNNING(a_late_joiner_sees_the_true_state),
        RUNNING(a_leaver_vanishes_and_keeps_their_hero),
        RUNNING(an_empty_world_stands_still),
        RUNNING(a_full_server_spawns_in_one_go_unhurt_and_free_to_walk),
        RUNNING(a_spectator_looks_through_each_player_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
