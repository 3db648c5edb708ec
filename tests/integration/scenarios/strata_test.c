/* Hazards as a client meets them, on a bad link. */
#include "common/world/hazard.h"
#include "tests/integration/scenarios/scenario.h"

#include <stdio.h>

static void order(SimClient *client, const char *word, int number) {
    char text[32];
    snprintf(text, sizeof text, "%s %d", word, number);
    must_stage(client, text);
}

static SimClient *start(Sim *sim) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 150}, .frame = SECOND / 60);
    assert_int_equal(sim_stage(ada, "peace", sim->now + 5 * SECOND, &(Problem){""}), RESULT_DONE);
    return ada;
}

static Pose nearest_pose(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (thing->look.kind == kind && position_within(view->body.position, thing->position, CELLS(1))) {
            return thing->look.pose;
        }
    }
    return POSE_COUNT;
}

SCENARIO(a_client_shows_the_warning_and_the_strike_before_the_wound) {
    SimClient *ada = start(sim);
    for (int depth = 1; depth <= 10; depth += depth == 1 ? 6 : 3) {
        order(ada, "depth", depth);
        order(ada, "hazard", 0);
        ThingKind kind = stratum_row(stratum_at(mode_rules(MODE_EXPEDITION), depth))->hazard;
        AWAIT(nearest_pose(ada, kind) == POSE_READY, 7000);
        AWAIT(nearest_pose(ada, kind) == POSE_WINDING_UP, 7000);
        Hero *hero = &sim_player(ada)->hero;
        hero->health = 100;
        AWAIT(nearest_pose(ada, kind) == POSE_STRIKING, 3000);
        assert_int_equal(hero->health, 100);
        AWAIT(sim_view(ada)->status.vitals.hurt.cause == kind && hero->health < 100, 1000);
    }
}

SCENARIO(wading_and_being_dragged_are_predicted) {
    SimClient *ada = start(sim);
    for (int depth = 4; depth <= 10; depth += 6) {
        order(ada, "depth", depth);
        order(ada, "hazard", 2);
        sim_run_ms(sim, 1000);
        Position before = player_position(sim_player(ada));
        uint64_t corrections = sim_state(ada)->counts.corrections;
        ada->controls.forward = depth == 4 ? INPUT_STRIDE : 0;
        AWAIT(maze_has_hazard(sim_game(sim)->terrain.maze, position_cell(player_position(sim_player(ada)))),
              13000);
        sim_run_ms(sim, 1000);
        ada->controls.forward = 0;
        assert_false(position_equal(before, player_position(sim_player(ada))));
        assert_int_equal(sim_state(ada)->counts.corrections, corrections);
    }
}

/* It starts in the hazard's own cell, and goes on with its journey among the others. */
SCENARIO(a_bot_steps_out_of_a_hazard_and_times_the_rest) {
    SimClient *ada = start(sim);
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    for (int depth = 3; depth <= 12; depth += depth == 3 ? 5 : 3) {
        order(ada, "depth", depth);
        order(ada, "hazard", 0);
        sim_run_ms(sim, 2000);
        const Player *player = sim_player(ada);
        Tick last_hurt = player->vitals.hurt.tick;
        Position before = player_position(player);
        sim_run_ms(sim, 60000);
        assert_false(position_within(before, player_position(player), CELLS(5)));
        assert_int_equal(player->vitals.hurt.tick, last_hurt);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_client_shows_the_warning_and_the_strike_before_the_wound),
        PREPARED(wading_and_being_dragged_are_predicted),
        PREPARED(a_bot_steps_out_of_a_hazard_and_times_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
