/* How a calling is chosen, and each one's ability and leanings at work. */
#include "tests/unit/game/choices.h"

#include "common/world/ability.h"
#include "server/game/visible.h"

static ThingKind calling_of(const Player *player) {
    return build_calling(&player->hero.build);
}

static void leave_camp(void) {
    for (size_t i = 0; i < game->players.count; i++) {
        use(game->players.items[i], 1);
    }
    run_ticks(EXPEDITION->leaving_ticks + 2);
    assert_int_equal(game->expedition.phase, JOURNEY_DEPTH);
}

static void land_as(ThingKind calling, int size) {
    land(size, DEMAND_BEACONS);
    assert_true(choose(ada, calling));
}

static const Item *find_item(ThingKind kind) {
    for (size_t i = 0; i < game->items.count; i++) {
        const Item *item = game->items.items[i];
        if (item->kind == kind && !item->spent) {
            return item;
        }
    }
    return NULL;
}

TEST(a_calling_can_be_tried_and_changed_in_the_first_camp_and_never_after) {
    camp(1, 7);
    assert_true(choose(ada, THING_SENTINEL));
    assert_int_equal(ada->hero.health, 110);
    use_ability(ada);
    assert_true(choose(ada, THING_SEER));
    assert_int_equal(ada->hero.health, 100);
    assert_int_equal(build_count(&ada->hero.build), 1);
    use_ability(ada);
    leave_camp();
    assert_int_equal(ada->hero.body.ability_ticks, 0);
    assert_false(choose(ada, THING_DELVER));
    Hero copy = stored(&ada->hero);
    assert_true(copy.is_calling_settled && build_calling(&copy.build) == THING_SEER);
}

TEST(those_who_never_choose_hold_nobody_up_and_get_what_the_party_lacks) {
    camp(3, 7);
    assert_true(choose(bob, THING_LAMPLIGHTER));
    leave_camp();
    assert_int_equal(calling_of(ada), THING_SENTINEL);
    assert_int_equal(ada->hero.health, 110);
    assert_int_equal(calling_of(game->slots[2]), THING_SEER);
    assert_true(is_offered(ada, CATEGORY_CALLING));
    use_ability(ada);
    assert_false(is_offered(ada, CATEGORY_CALLING));
}

TEST(a_latecomer_is_lent_a_calling_and_may_choose_once) {
    camp(1, 7);
    leave_camp();
    bob = join(1);
    assert_int_equal(calling_of(bob), THING_SENTINEL);
    assert_true(choose(bob, THING_DELVER));
    assert_false(choose(bob, THING_SEER));
    assert_int_equal(visible_player(game, bob).look.calling, THING_DELVER);
}

TEST(classic_has_no_callings) {
    game = game_create(&(GameDesc){.settings = {MODE_CLASSIC, {.seed = 1}, .party_size = 1}}, &(Problem){""});
    ada = join(0);
    assert_false(choose(ada, THING_DELVER));
    use_ability(ada);
    assert_int_equal(ada->hero.body.ability_ticks, 0);
}

TEST(a_lamplighters_flare_lights_the_place_where_it_lands) {
    land_as(THING_LAMPLIGHTER, 1);
    use_ability(ada);
    run_ms(1500);
    const Item *flare = find_item(THING_FLARE);
    assert_non_null(flare);
    assert_true(game_is_lit_besides(game, flare->position, ada));
    use_ability(ada);
    assert_int_equal(events[EVENT_ABILITY], 1);
    assert_int_equal(stored(&ada->hero).body.ability_ticks, ada->hero.body.ability_ticks);
}

TEST(a_lamplighter_shares_oil_at_half_the_cost) {
    land_as(THING_LAMPLIGHTER, 2);
    put(bob, player_position(ada));
    stage(ada, "fuel 100");
    stage(bob, "fuel 0");
    use(ada, TICKS_PER_SECOND + 1);
    assert_in_range(bob->hero.fuel_ticks / TICKS_PER_SECOND, 48, 50);
    assert_in_range(ada->hero.fuel_ticks / TICKS_PER_SECOND, 73, 75);
}

TEST(a_ward_stops_blows_and_bursts_for_all_in_its_ring_until_it_breaks) {
    land_as(THING_SENTINEL, 2);
    put(bob, player_position(ada));
    use_ability(ada);
    int health = bob->hero.health;
    player_hurt(game, bob, 30, THING_STALKER, player_position(bob));
    player_hurt(game, bob, 60, THING_DRIFTER, player_position(bob));
    torch_snuff(game, bob);
    assert_int_equal(bob->hero.health, health);
    assert_false(bob->hero.is_snuffed);
    run_ticks(1);
    assert_null(find_item(THING_WARD));
    player_hurt(game, bob, 10, THING_STALKER, player_position(bob));
    assert_int_equal(bob->hero.health, health - 10);
}

TEST(a_ward_stops_neither_traps_nor_the_gloam_and_does_not_last) {
    land_as(THING_SENTINEL, 1);
    use_ability(ada);
    int health = ada->hero.health;
    player_hurt(game, ada, 5, THING_GLOAM, player_position(ada));
    player_hurt(game, ada, 5, THING_TRAP, player_position(ada));
    assert_int_equal(ada->hero.health, health - 10);
    run_ticks(thing_row(THING_WARD)->item.ward_ticks - 2);
    assert_non_null(find_item(THING_WARD));
    put(ada, cell_centre(game->expedition.plan.doorstep));
    assert_null(find_item(THING_WARD));
}

TEST(a_seer_gives_the_whole_party_sight_for_a_time) {
    land_as(THING_SEER, 2);
    put(bob, cell_centre(game->expedition.plan.doorstep));
    use_ability(ada);
    run_ms(9000);
    assert_true(visible_status(game, bob).journey.sight_ticks > 0);
    run_ms(1000);
    assert_int_equal(visible_status(game, bob).journey.sight_ticks, 0);
}

TEST(a_shuttered_seer_is_noticed_later) {
    land_as(THING_SEER, 2);
    ada->hero.body.is_shuttered = bob->hero.body.is_shuttered = true;
    assert_int_equal(player_noticed_within(bob, CELLS(7), CELLS(5)), CELLS(5));
    assert_int_equal(player_noticed_within(ada, CELLS(7), CELLS(5)), CELLS(3));
}

TEST(a_delver_cannot_leave_camp_or_step_with_both_hands_full) {
    camp(1, 7);
    assert_true(choose(ada, THING_DELVER));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        hold(ada, (Input){.heading = (Angle)(side * ANGLE_QUARTER + 1), .forward = INPUT_STRIDE});
        run_ms(4000);
        use_ability(ada);
    }
    assert_int_equal(events[EVENT_ABILITY], 0);

    stage(ada, "peace");
    stage(ada, "depth 1");
    Cell cell = position_cell(player_position(ada));
    Side side = 0;
    while (!ability_can_pass(game->terrain.maze, cell, side)) {
        assert_true(++side < SIDE_COUNT);
    }
    put(ada, cell_centre(cell));
    ada->hero.body.heading = (Angle)(side * ANGLE_QUARTER);
    ada->carried = THING_EMBER;
    use_ability(ada);
    assert_true(cell_equal(position_cell(player_position(ada)), cell));
    ada->carried = THING_NONE;
    use_ability(ada);
    assert_true(cell_equal(position_cell(player_position(ada)), cell_beside(cell, side)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_calling_can_be_tried_and_changed_in_the_first_camp_and_never_after),
        PARTY_TEST(those_who_never_choose_hold_nobody_up_and_get_what_the_party_lacks),
        PARTY_TEST(a_latecomer_is_lent_a_calling_and_may_choose_once),
        PARTY_TEST(classic_has_no_callings),
        PARTY_TEST(a_lamplighters_flare_lights_the_place_where_it_lands),
        PARTY_TEST(a_lamplighter_shares_oil_at_half_the_cost),
        PARTY_TEST(a_ward_stops_blows_and_bursts_for_all_in_its_ring_until_it_breaks),
        PARTY_TEST(a_ward_stops_neither_traps_nor_the_gloam_and_does_not_last),
        PARTY_TEST(a_seer_gives_the_whole_party_sight_for_a_time),
        PARTY_TEST(a_shuttered_seer_is_noticed_later),
        PARTY_TEST(a_delver_cannot_leave_camp_or_step_with_both_hands_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
