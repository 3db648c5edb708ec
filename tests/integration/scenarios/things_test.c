/* Items and projectiles outside any vault, and numbers that differ from the classic game's. */
#include "server/game/core/projectile.h"
#include "tests/integration/scenarios/scenario.h"

static SimClient *join_in_corridor(Sim *sim, Cell *start, Impairment link) {
    SimClient *ada = JOIN(.name = "ada", .link = link);
    *start = stage_calm_corridor(sim, 5, 15);
    stage_place(ada, cell_centre(*start), 0);
    return ada;
}

SCENARIO(an_item_in_a_corridor_is_seen_and_taken) {
    Cell start;
    SimClient *ada = join_in_corridor(sim, &start, (Impairment){0});
    sim_player(ada)->hero.health = 50;
    EntityId id = item_drop(sim_game(sim), THING_POTION, cell_centre(cell_shift(start, 3, 0)))->id;
    AWAIT(sim_seen(ada, id), 500);
    assert_int_equal(sim_seen(ada, id)->look.kind, THING_POTION);
    assert_true(stage_walk_to(ada, cell_shift(start, 3, 0)));
    AWAIT(!sim_seen(ada, id) && ada->events[EVENT_POTION] == 1, 500);
    assert_int_equal(sim_player(ada)->hero.health, 70);
    assert_int_equal(sim_game(sim)->items.count, 0);
}

SCENARIO(a_players_projectile_is_seen_in_flight_and_wounds_the_first_enemy) {
    Cell start;
    SimClient *ada = join_in_corridor(sim, &start, (Impairment){0});
    Game *game = sim_game(sim);
    const Hunter *first = put_stalker(game, cell_shift(start, 4, 0), 50, 0, 0);
    const Hunter *second = put_stalker(game, cell_shift(start, 5, 0), 50, 0, 0);
    projectile_launch(game,
                      (Projectile){THING_BOLT, cell_centre(start), 0, 20, .shooter = sim_player(ada)->id});
    EntityId id = ((const Projectile *)game->projectiles.items[0])->id;
    AWAIT(sim_seen(ada, id), 250);
    assert_int_equal(first->health, 50);
    AWAIT(game->projectiles.count == 0, 500);
    assert_int_equal(first->health, 30);
    assert_int_equal(second->health, 50);
    assert_int_equal(sim_player(ada)->hero.health, 100);
}

SCENARIO(an_enemys_projectile_wounds_a_player_unless_it_misses) {
    Cell start;
    SimClient *ada = join_in_corridor(sim, &start, (Impairment){0});
    Game *game = sim_game(sim);
    Position far = cell_centre(cell_shift(start, 4, 0));
    projectile_launch(
        game, (Projectile){THING_BOLT, far, ANGLE_HALF + ANGLE_QUARTER / 8, 9, .launcher = THING_STALKER});
    AWAIT(game->projectiles.count == 0, 2000);
    assert_int_equal(sim_player(ada)->hero.health, 100);
    projectile_launch(game, (Projectile){THING_BOLT, far, ANGLE_HALF, 9, .launcher = THING_STALKER});
    AWAIT(sim_view(ada)->status.vitals.health == 91, 1000);
    assert_int_equal(sim_view(ada)->status.vitals.hurt.cause, THING_STALKER);
}

SCENARIO(a_faster_hero_is_predicted_as_exactly) {
    Rules upgraded = *CLASSIC;
    upgraded.walking_speed *= 2;
    Cell start;
    SimClient *ada = join_in_corridor(sim, &start, (Impairment){.lag_ms = 150});
    sim_game(sim)->rules = &upgraded;
    sim_run_ms(sim, 1000);
    uint64_t corrections = sim_state(ada)->counts.corrections;
    ada->controls.forward = INPUT_STRIDE;
    sim_run_ms(sim, 750);
    ada->controls.forward = 0;
    sim_run_ms(sim, 1000);
    sim_game(sim)->rules = CLASSIC;
    assert_false(position_within(sim_view(ada)->body.position, cell_centre(start), CELLS(3.5)));
    assert_int_equal(sim_state(ada)->counts.corrections, corrections);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(an_item_in_a_corridor_is_seen_and_taken),
        RUNNING(a_players_projectile_is_seen_in_flight_and_wounds_the_first_enemy),
        RUNNING(an_enemys_projectile_wounds_a_player_unless_it_misses),
        RUNNING(a_faster_hero_is_predicted_as_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
