#include "common/world/ray.h"
#include "server/game/core/ghosts.h"
#include "tests/unit/game/party.h"

static Cell first_brazier(void) {
    const DepthPlan *plan = &game->expedition.plan;
    return plan->fires[plan->demand == DEMAND_BEACONS ? plan->task_count : 0].cell;
}

/* On the straight road along the north side of the vault, facing along it. */
static Cell put_on_road(Player *player) {
    const VaultLayout *layout = &depth_vault(game)->layout;
    Cell start = cell_shift(layout->sector, layout->bounds.x, layout->bounds.y - 1);
    put(player, cell_centre(start));
    return start;
}

TEST(a_torch_burns_only_while_it_is_open_and_shrinks_to_a_glow) {
    land(1, DEMAND_BEACONS);
    stage(ada, "fuel 100");
    run_ms(10000);
    assert_int_equal(ada->hero.fuel_ticks, TICKS_FROM_MS(90000));
    assert_int_equal(torch_reach(game, ada), EXPEDITION->torch_reach);
    hold(ada, (Input){.shutter = true});
    run_ms(10000);
    assert_int_equal(ada->hero.fuel_ticks, TICKS_FROM_MS(90000));
    assert_int_equal(torch_reach(game, ada), 0);
    hold(ada, (Input){0});
    run_ms(80000);
    assert_between(torch_reach(game, ada), EXPEDITION->glow_reach + 1, EXPEDITION->torch_reach / 2);
    run_ms(20000);
    assert_int_equal(torch_reach(game, ada), EXPEDITION->glow_reach);
}

TEST(walls_stop_light_and_the_deep_has_none_of_its_own) {
    land(1, DEMAND_BEACONS);
    LightSource source = {cell_centre(game->expedition.plan.landing), CELLS(6)};
    source.position.depth = 4;
    int lit = 0;
    int dark = 0;
    for (int i = 0; i < 49; i++) {
        Position place =
            position_add(source.position, (Offset){(i % 7 - 3) * FIXED_ONE, (i / 7 - 3) * FIXED_ONE});
        Fixed light = light_at(EXPEDITION, &game->terrain, &source, 1, place);
        assert_int_equal(light > 0, ray_is_clear(&game->terrain, source.position, place));
        *(light > 0 ? &lit : &dark) += 1;
    }
    assert_true(lit > 0 && dark > 0);
    assert_between(light_ambient(EXPEDITION, 1), 1, LIGHT_LIT - 1);
}

TEST(a_shuttered_player_is_noticed_only_from_close_by) {
    for (int is_shuttered = 0; is_shuttered < 2; is_shuttered++) {
        land(1, DEMAND_BEACONS);
        Cell start = put_on_road(ada);
        hold(ada, (Input){.shutter = is_shuttered});
        run_ticks(1);
        const Hunter *stalker = put_stalker(game, cell_shift(start, 5, 0), 50, 0, 0);
        run_ms(1000);
        assert_int_equal(stalker->look.pose == POSE_ASLEEP, is_shuttered);
    }
}

TEST(a_shade_moves_only_in_the_dark) {
    land(1, DEMAND_BEACONS);
    Cell start = put_on_road(ada);
    Hunter *shade = hunter_spawn(game, THING_SHADE, cell_shift(start, 4, 0), 0);
    hunter_wake(game, shade, ada);
    run_ms(5000);
    assert_int_equal(shade->look.pose, POSE_FROZEN);
    assert_false(position_within(shade->position, player_position(ada), CELLS(3.5)));
    hold(ada, (Input){.shutter = true});
    run_ms(3000);
    assert_int_equal(ada->vitals.hurt.cause, THING_SHADE);
}

TEST(a_burst_snuffs_a_torch) {
    land(1, DEMAND_BEACONS);
    game->is_peaceful = false;
    GhostSighting near;
    assert_int_equal(ghosts_near(game_seed(game), player_position(ada), CELLS(30), game_tick(game), &near, 1),
                     1);
    for (int tick = 0; tick < TICKS_FROM_MS(4000) && !ada->hero.is_snuffed; tick++) {
        ada->hero.health = 100;
        ada->hero.body.position =
            position_add(cell_corner(position_cell(ghost_position(&near.ghost, game_tick(game)))),
                         (Offset){FIXED_ONE / 2, FIXED_ONE / 2});
        run_ticks(1);
    }
    assert_true(ada->hero.is_snuffed);
    assert_int_equal(torch_reach(game, ada), EXPEDITION->glow_reach);
}

TEST(a_torch_is_relit_by_hand_by_a_mate_and_at_a_fire) {
    land(2, DEMAND_BEACONS);
    put_on_road(bob);
    torch_snuff(game, ada);
    use(ada, EXPEDITION->relighting_ticks - 1);
    assert_true(ada->hero.is_snuffed);
    use(ada, EXPEDITION->relighting_ticks);
    assert_false(ada->hero.is_snuffed);

    torch_snuff(game, ada);
    put(ada, player_position(bob));
    assert_false(ada->hero.is_snuffed);

    torch_snuff(game, ada);
    put(ada, cell_centre(first_brazier()));
    assert_true(ada->hero.is_snuffed);
    use(ada, EXPEDITION->kindling_ticks);
    assert_false(ada->hero.is_snuffed);
}

TEST(a_brazier_costs_oil_and_shelters_those_who_hold_their_fire) {
    land(1, DEMAND_BEACONS);
    put(ada, cell_centre(first_brazier()));
    stage(ada, "fuel 1");
    use(ada, EXPEDITION->kindling_ticks);
    assert_int_equal(game->expedition.fires_lit, 0);
    stage(ada, "fuel 100");
    use(ada, EXPEDITION->kindling_ticks);
    assert_true(ada->hero.fuel_ticks < TICKS_FROM_MS(100000) - EXPEDITION->kindling_fuel_ticks);
    stage(ada, "spawn stalker 1");
    run_ms(5000);
    assert_int_equal(events[EVENT_DAMAGE], 0);
    hold(ada, (Input){.fire = true, .pitch = PITCH_LIMIT});
    run_ms(3000);
    assert_int_not_equal(events[EVENT_DAMAGE], 0);
}

TEST(mates_share_oil_and_a_full_torch_leaves_a_flask) {
    land(2, DEMAND_BEACONS);
    put(bob, player_position(ada));
    stage(ada, "fuel 150");
    stage(ada, "give oil");
    size_t items = game->items.count;
    run_ticks(2);
    assert_int_equal(game->items.count, items);
    put(ada, cell_centre(first_brazier()));
    put(bob, cell_centre(game->expedition.plan.doorstep));
    put(ada, player_position(bob));
    stage(ada, "fuel 110");
    stage(bob, "fuel 10");
    use(ada, TICKS_PER_SECOND);
    assert_between(bob->hero.fuel_ticks, TICKS_FROM_MS(58000), TICKS_FROM_MS(60000));
    assert_between(ada->hero.fuel_ticks, TICKS_FROM_MS(58000), TICKS_FROM_MS(60000));
}

TEST(a_sprint_is_faster_and_short) {
    land(1, DEMAND_BEACONS);
    put_on_road(ada);
    hold(ada, (Input){.forward = INPUT_STRIDE, .sprint = true});
    run_ticks(EXPEDITION->sprint_ticks - 1);
    assert_true(offset_length(ada->hero.body.velocity) > EXPEDITION->walking_speed * 5 / 4);
    run_ms(1000);
    assert_true(offset_length(ada->hero.body.velocity) <= EXPEDITION->walking_speed + 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_torch_burns_only_while_it_is_open_and_shrinks_to_a_glow),
        PARTY_TEST(walls_stop_light_and_the_deep_has_none_of_its_own),
        PARTY_TEST(a_shuttered_player_is_noticed_only_from_close_by),
        PARTY_TEST(a_shade_moves_only_in_the_dark),
        PARTY_TEST(a_burst_snuffs_a_torch),
        PARTY_TEST(a_torch_is_relit_by_hand_by_a_mate_and_at_a_fire),
        PARTY_TEST(a_brazier_costs_oil_and_shelters_those_who_hold_their_fire),
        PARTY_TEST(mates_share_oil_and_a_full_torch_leaves_a_flask),
        PARTY_TEST(a_sprint_is_faster_and_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
