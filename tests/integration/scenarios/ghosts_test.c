#include "tests/integration/scenarios/scenario.h"

#define ATTACK_MS 2500

static const ViewGhost *seen_ghost(SimClient *client, const Ghost *ghost) {
    const View *view = sim_view(client);
    for (size_t i = 0; i < view->ghost_count; i++) {
        if (view->ghosts[i].ghost.key == ghost->key) {
            return &view->ghosts[i];
        }
    }
    fail_msg("the ghost is not in view");
    return NULL;
}

static void shoot_at(SimClient *client, const Ghost *ghost, int milliseconds) {
    client->controls.fire = true;
    for (int passed = 0; passed < milliseconds; passed += 16) {
        sim_face(client, seen_ghost(client, ghost)->position);
        sim_run_ms(client->sim, 16);
    }
    client->controls.fire = false;
}

SCENARIO(a_ghost_swells_on_time_and_hurts) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 120});
    Ghost ghost;
    stage_place(ada, stage_ghost_meeting(sim, ATTACK_MS, CELLS(1.2), false, &ghost), 0);
    AWAIT(seen_ghost(ada, &ghost)->state.pose == POSE_SWELLING, 500);
    assert_true(seen_ghost(ada, &ghost)->state.start >= sim_view(ada)->terrain.tick);

    Fixed radius = 0;
    for (int i = 0; i < 8; i++) {
        sim_run_ms(sim, 220);
        assert_true(seen_ghost(ada, &ghost)->radius > radius);
        radius = seen_ghost(ada, &ghost)->radius;
    }
    AWAIT(sim_view(ada)->negative, 1200);
    assert_between(sim_view(ada)->status.vitals.health, 1, 99);
    assert_int_equal(sim_view(ada)->status.vitals.hurt.ghost_tag, ghost.tag);
}

SCENARIO(the_negative_picture_starts_at_most_three_times_a_second) {
    SimClient *ada = JOIN(.name = "ada");
    stage_place(ada, cell_centre(stage_calm_cell(sim, 12)), 0);
    Random random = {1};
    Micros last_start = 0;
    int starts = 0;
    for (bool was_negative = false; starts < 10; sim_run_ms(sim, 4)) {
        if (random_percent(&random, 1)) {
            player_hurt(sim_game(sim), sim_player(ada), 1, THING_TRAP, player_position(sim_player(ada)));
        }
        bool is_negative = sim_view(ada)->negative;
        if (is_negative && !was_negative) {
            assert_true(sim->now - last_start > SECOND / 3);
            last_start = sim->now;
            starts++;
        }
        was_negative = is_negative;
    }
}

SCENARIO(a_wall_protects_even_inside_a_burst) {
    SimClient *ada = JOIN(.name = "ada");
    Ghost ghost;
    stage_place(ada, stage_ghost_meeting(sim, ATTACK_MS, CELLS(1.2), true, &ghost), 0);
    sim_run_ms(sim, 200);
    assert_null(ghosts_find(sim_game(sim), &ghost));

    /* As if somebody on the other side had drawn its attack. */
    ghosts_hit(sim_game(sim), &ghost, sim_player(ada), 0);
    ActiveGhost *active = sim_game(sim)->active_ghosts.items[0];
    active->state = ghost_start_attack(active->state, game_tick(sim_game(sim)) - 10);
    AWAIT(seen_ghost(ada, &ghost)->state.pose == POSE_BURSTING, ATTACK_MS);
    sim_run_ms(sim, 200);
    const ViewGhost *seen = seen_ghost(ada, &ghost);
    assert_true(position_within(sim_view(ada)->body.position, seen->position, seen->radius));
    sim_run_ms(sim, 300);
    assert_int_equal(sim_player(ada)->hero.health, 100);
}

SCENARIO(a_wall_stops_a_shot) {
    SimClient *ada = JOIN(.name = "ada");
    Ghost ghost;
    stage_place(ada, stage_ghost_meeting(sim, 1500, CELLS(1.8), true, &ghost), 0);
    shoot_at(ada, &ghost, 1200);
    sim_run_ms(sim, 200);
    assert_true(sim_state(ada)->counts.shots >= 4);
    assert_null(ghosts_find(sim_game(sim), &ghost));
}

SCENARIO(shots_cancel_an_attack_and_the_ghost_returns) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 60});
    Ghost ghost;
    stage_place(ada, stage_ghost_meeting(sim, ATTACK_MS, CELLS(1.5), false, &ghost), 0);
    AWAIT(seen_ghost(ada, &ghost)->state.pose == POSE_SWELLING, 500);
    shoot_at(ada, &ghost, 900);
    AWAIT(ada->events[EVENT_BANISH] == 1, 500);
    assert_int_equal(seen_ghost(ada, &ghost)->radius, 0);
    assert_int_equal(sim_state(ada)->counts.hits_confirmed, 4);
    sim_run_ms(sim, 2000);
    assert_int_equal(sim_player(ada)->hero.health, 100);
    assert_true(sim_player(ada)->hero.score > 0);

    Game *game = sim_game(sim);
    stage_place(ada, cell_centre(stage_calm_cell(sim, 30)), 0);
    AWAIT(ghosts_state(game, &ghost).pose == POSE_REGENERATING, 12000);
    assert_false(ghost_is_solid(ghosts_state(game, &ghost)));
    AWAIT(ghosts_state(game, &ghost).pose == POSE_READY, 11000);
    AWAIT(game->active_ghosts.count == 0, 4000);
}

SCENARIO(a_calm_ghost_hurts_whoever_is_inside_it) {
    SimClient *ada = JOIN(.name = "ada");
    Ghost ghost;
    stage_place(ada, stage_ghost_meeting(sim, 450, CELLS(0.05), false, &ghost), 0);
    sim_run_ms(sim, 500);
    assert_between(sim_player(ada)->hero.health, 85, 99);
}

SCENARIO(the_magazine_empties_and_reloads) {
    SimClient *ada = JOIN(.name = "ada");
    ada->controls.fire = true;
    AWAIT(sim_player(ada)->hero.body.ammo == 0, 2200);
    assert_int_equal(sim_player(ada)->shots, PISTOL->magazine);
    sim_run_ms(sim, 1200);
    assert_int_equal(sim_player(ada)->shots, PISTOL->magazine);
    AWAIT(sim_player(ada)->shots == PISTOL->magazine + 1, 200);
}

SCENARIO(protection_holds_until_the_first_shot) {
    SimClient *ada = JOIN(.name = "ada");
    Player *player = sim_player(ada);
    player_hurt(sim_game(sim), player, 10, THING_STALKER, player_position(player));
    assert_int_equal(player->hero.health, 100);
    ada->controls.fire = true;
    AWAIT(player->shots == 1, 300);
    player_hurt(sim_game(sim), player, 10, THING_STALKER, player_position(player));
    assert_int_equal(player->hero.health, 90);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(a_ghost_swells_on_time_and_hurts),
        RUNNING(the_negative_picture_starts_at_most_three_times_a_second),
        RUNNING(a_wall_protects_even_inside_a_burst),
        RUNNING(a_wall_stops_a_shot),
        RUNNING(shots_cancel_an_attack_and_the_ghost_returns),
        RUNNING(a_calm_ghost_hurts_whoever_is_inside_it),
        RUNNING(the_magazine_empties_and_reloads),
        RUNNING(protection_holds_until_the_first_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
