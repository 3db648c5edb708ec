/* A depth from camp to camp. Every goal and door is met here by a lone player. */
#include "server/store/formats.h"
#include "tests/unit/game/party.h"

static const DepthPlan *plan(void) {
    return &game->expedition.plan;
}

static bool is_gate_barred(void) {
    return depth_vault(game)->doors.barred >> VAULT_GATE;
}

/* With the gate open, and nothing inside. */
static Vault *enter_empty_vault(void) {
    game->expedition.is_gate_open = true;
    put(ada, cell_centre(plan()->doorstep));
    Vault *vault = depth_vault(game);
    for (int room = 0; room < vault->layout.room_count; room++) {
        vault_stock(vault, room, (RoomContent){0});
    }
    vault->doors.locked = vault->plated = 0;
    return vault;
}

static void go_down(Player *player) {
    put(player, cell_centre(vault_hole(&depth_vault(game)->layout)));
}

TEST(camp_is_safe_and_has_no_clock) {
    camp(1, 3);
    run_ms(180000);
    assert_int_equal(game->expedition.phase, JOURNEY_CAMP);
    assert_int_equal(events[EVENT_DAMAGE], 0);
    assert_int_equal(ada->hero.fuel_ticks, EXPEDITION->torch_fuel_ticks);
}

TEST(a_party_leaves_soon_after_all_are_ready_and_later_after_most_are) {
    camp(3, 3);
    use(ada, 1);
    run_ms(5000);
    assert_int_equal(game->expedition.countdown_ticks, 0);
    use(bob, 1);
    run_ticks(EXPEDITION->leaving_ticks + 60);
    assert_int_equal(game->expedition.phase, JOURNEY_CAMP);
    use(bob, 1);
    assert_int_equal(game->expedition.countdown_ticks, 0);
    use(bob, 1);
    run_ticks(EXPEDITION->leaving_without_all_ticks);
    assert_int_equal(events[EVENT_LANDING], 3);

    camp(2, 3);
    use(ada, 1);
    use(bob, 1);
    assert_int_not_equal(game->expedition.countdown_ticks, 0);
    run_ticks(EXPEDITION->leaving_ticks);
    assert_int_equal(events[EVENT_LANDING], 2);
}

TEST(an_idler_holds_nobody_up) {
    camp(2, 3);
    use(ada, 1);
    run_ticks(EXPEDITION->idle_ticks + EXPEDITION->leaving_without_all_ticks);
    assert_int_equal(game->expedition.phase, JOURNEY_DEPTH);
    stage(ada, "peace");
    enter_empty_vault();
    go_down(ada);
    run_ticks(EXPEDITION->leaving_without_all_ticks);
    assert_true(bob->hero.is_in_camp);
    assert_int_equal(game->expedition.depth, 2);
}

TEST(one_player_with_no_oil_lights_the_beacons) {
    land(1, DEMAND_BEACONS);
    for (size_t i = 0; i < plan()->task_count; i++) {
        assert_int_equal(ada->goal.kind, GOAL_BEACON);
        put(ada, cell_centre(plan()->doorstep));
        assert_true(is_gate_barred());
        put(ada, cell_centre(plan()->tasks[i]));
        stage(ada, "fuel 0");
        use(ada, EXPEDITION->kindling_ticks);
    }
    put(ada, cell_centre(plan()->doorstep));
    assert_false(is_gate_barred());
    assert_int_equal(events[EVENT_GATE], 1);
}

TEST(one_player_carries_the_ember_and_puts_it_down_to_shoot) {
    land(1, DEMAND_EMBER);
    put(ada, cell_centre(plan()->tasks[0]));
    use(ada, 1);
    hold(ada, (Input){.fire = true});
    run_ticks(2);
    assert_int_equal(ada->shots, 0);
    assert_int_equal(torch_reach(game, ada), thing_row(THING_EMBER)->light);
    use(ada, 1);
    hold(ada, (Input){.fire = true});
    run_ticks(2);
    assert_int_equal(ada->shots, 1);
    use(ada, 1);
    put(ada, cell_centre(plan()->doorstep));
    assert_false(is_gate_barred());
    assert_int_equal(ada->carried, THING_NONE);
}

TEST(the_keeper_flees_and_its_seal_opens_the_gate) {
    land(1, DEMAND_KEEPER);
    assert_int_equal(game->hunters.count, 1);
    assert_int_equal(ada->goal.kind, GOAL_KEEPER);
    Hunter *keeper = game->hunters.items[0];
    Position lair = keeper->position;
    put(ada, lair);
    run_ms(2000);
    assert_false(position_within(keeper->position, lair, CELLS(0.9)));
    hunter_hit(game, keeper, ada, HEALTH_MAX);
    put(ada, keeper->position);
    put(ada, cell_centre(plan()->doorstep));
    assert_false(is_gate_barred());
}

TEST(a_guarded_rooms_onward_doors_wait_for_its_guards) {
    land(1, DEMAND_BEACONS);
    Vault *vault = enter_empty_vault();
    game->is_peaceful = false;
    vault_stock(vault, 0, (RoomContent){.health = -1, .monsters = 1});
    put(ada, vault_door_position(&vault->layout, 0));
    assert_int_equal(vault->layout.passages[0].from, 0);
    assert_true(vault->doors.barred & 1);
    for (size_t i = 0; i < game->hunters.count; i++) {
        hunter_hit(game, game->hunters.items[i], ada, HEALTH_MAX);
    }
    put(ada, vault->rooms[0].item.position);
    assert_false(vault->doors.barred & 1);
}

TEST(one_player_and_a_planted_torch_hold_both_plates) {
    land(1, DEMAND_BEACONS);
    Vault *vault = enter_empty_vault();
    vault->plated = 1;
    put(ada, vault_plate(vault, 0, 1));
    put(ada, vault_plate(vault, 0, 0));
    assert_true(vault->doors.barred & 1);
    use(ada, 1);
    assert_int_equal(torch_reach(game, ada), EXPEDITION->glow_reach);
    put(ada, vault_plate(vault, 0, 1));
    assert_false(vault->doors.barred & 1);
    use(ada, 1);
    assert_true(torch_is_burning(ada));
    assert_false(vault->doors.barred & 1);
}

TEST(treasure_counts_for_all_once_it_is_carried_down_and_buys_oil) {
    land(2, DEMAND_BEACONS);
    enter_empty_vault();
    stage(ada, "give chest");
    stage(ada, "health 5");
    run_ticks(2);
    assert_int_equal(ada->hero.score, 0);
    hold(bob, (Input){.strafe = 1});
    go_down(ada);
    assert_int_equal(bob->hero.treasure, 100);
    assert_int_equal(bob->hero.score, 100);
    assert_int_equal(ada->hero.health, hero_full_health(&ada->hero, EXPEDITION));
    assert_int_equal(game->expedition.phase, JOURNEY_DEPTH);
    go_down(bob);
    assert_int_equal(game->expedition.phase, JOURNEY_CAMP);
    assert_int_equal(events[EVENT_DESCENT], 2);
    ada->hero.treasure = EXPEDITION->oil_price;
    put(ada, cell_centre(plan()->camp_cask));
    use(ada, 1);
    assert_int_equal(ada->hero.treasure, 0);
    assert_int_equal(ada->hero.fuel_ticks, EXPEDITION->torch_fuel_ticks + EXPEDITION->bought_fuel_ticks);
}

TEST(the_hoard_looses_the_gloam_which_puts_out_braziers_and_comes_through_walls) {
    land(1, DEMAND_BEACONS);
    game->expedition.fires_lit = UINT32_MAX;
    put(ada, cell_centre(plan()->tasks[0]));
    game->is_peaceful = false;
    run_ms(1000);
    assert_int_equal(events[EVENT_GLOAM], 0);
    stage(ada, "give hoard");
    for (int second = 0; second < 60 && player_is_alive(ada); second++) {
        run_ms(1000);
    }
    assert_int_equal(events[EVENT_GLOAM], 1);
    assert_int_equal(ada->vitals.hurt.cause, THING_GLOAM);
    assert_false(fire_is_lit(game, plan()->task_count));
    assert_int_equal(depth_cold_beacons(game), 0);
}

TEST(the_gloam_comes_by_itself_in_the_end) {
    land(1, DEMAND_BEACONS);
    game->expedition.elapsed_ticks = game->expedition.gloam_at - 30;
    assert_true(game->expedition.gloam_at > 3 * plan()->steps * FIXED_ONE / EXPEDITION->walking_speed);
    game->is_peaceful = false;
    run_ticks(29);
    assert_int_equal(events[EVENT_GLOAM], 0);
    run_ticks(1);
    assert_int_equal(events[EVENT_GLOAM], 1);
}

TEST(a_journey_goes_on_after_a_save) {
    for (GateDemand demand = 0; demand < DEMAND_NONE; demand++) {
        land(1, demand);
        put(ada, cell_centre(plan()->tasks[0]));
        use(ada, EXPEDITION->kindling_ticks);
        Expedition before = game->expedition;
        Arrival arrival = {"ada", .has_hero = true};
        char *hero = hero_write(&ada->hero);
        SavedWorld *world = game_save(game);
        char *text = saved_world_write(world);
        saved_world_destroy(world);
        game_destroy(game);
        assert_int_equal(hero_read(hero, strlen(hero), &arrival.hero), FORMAT_READ);
        assert_int_equal(saved_world_read(text, strlen(text), &world), FORMAT_READ);
        game = game_load(world, 1, &(Problem){""});
        saved_world_destroy(world);
        free(text);
        free(hero);
        game_apply(game, &(GameCommand){COMMAND_JOIN, .arrival = &arrival});
        ada = game->slots[0];
        assert_int_equal(ada->hero.fuel_ticks, arrival.hero.fuel_ticks);
        assert_true(position_equal(player_position(ada), arrival.hero.body.position));
        assert_int_equal(game->expedition.fires_lit, before.fires_lit);
        assert_int_equal(game->expedition.elapsed_ticks, before.elapsed_ticks);
        run_ms(500);
        assert_true(is_gate_barred());
        assert_int_equal(ada->goal.kind, ((GoalKind[]){GOAL_BEACON, GOAL_EMBER, GOAL_KEEPER})[demand]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(camp_is_safe_and_has_no_clock),
        PARTY_TEST(a_party_leaves_soon_after_all_are_ready_and_later_after_most_are),
        PARTY_TEST(an_idler_holds_nobody_up),
        PARTY_TEST(one_player_with_no_oil_lights_the_beacons),
        PARTY_TEST(one_player_carries_the_ember_and_puts_it_down_to_shoot),
        PARTY_TEST(the_keeper_flees_and_its_seal_opens_the_gate),
        PARTY_TEST(a_guarded_rooms_onward_doors_wait_for_its_guards),
        PARTY_TEST(one_player_and_a_planted_torch_hold_both_plates),
        PARTY_TEST(treasure_counts_for_all_once_it_is_carried_down_and_buys_oil),
        PARTY_TEST(the_hoard_looses_the_gloam_which_puts_out_braziers_and_comes_through_walls),
        PARTY_TEST(the_gloam_comes_by_itself_in_the_end),
        PARTY_TEST(a_journey_goes_on_after_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
