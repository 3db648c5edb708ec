/* Each hunter's own rule, and its answer. */
#include "server/game/jostling.h"
#include "tests/unit/game/arena.h"

static const EnemyRow *row_of(ThingKind kind) {
    return &thing_row(kind)->enemy;
}

static void await_aim(const Hunter *hunter) {
    await_pose(hunter, POSE_WINDING_UP);
    run_ticks(hunter_row(hunter)->wind_up_ticks - hunter_row(hunter)->aim_ticks + 1);
}

TEST(a_stalker_leaps_from_afar_and_misses_whoever_has_stepped_aside) {
    for (int steps_aside = 0; steps_aside < 2; steps_aside++) {
        enter_arena(1);
        Hunter *stalker = loose_on_ada(THING_STALKER, 4);
        await_aim(stalker);
        assert_false(position_within(stalker->position, player_position(ada), CELLS(2)));
        assert_int_equal(wounds(ada), 0);
        hold(ada, (Input){.strafe = (int8_t)(steps_aside * INPUT_STRIDE)});
        run_ticks(row_of(THING_STALKER)->aim_ticks);
        hold(ada, (Input){0});
        run_ticks(row_of(THING_STALKER)->strike_ticks);
        assert_int_equal(wounds(ada), steps_aside ? 0 : stalker->damage);
        assert_true(position_within(stalker->position, cell_centre(arena), FIXED_ONE));
    }
}

TEST(a_guards_shield_stops_shots_from_in_front_until_it_attacks) {
    enter_arena(1);
    Hunter *guard = loose_on_ada(THING_GUARD, 3);
    run_ticks(5);
    assert_int_equal(shoot_from(player_position(ada), guard), 5);
    assert_int_equal(shoot_from(in_arena(5, 0), guard), 20);
    await_pose(guard, POSE_WINDING_UP);
    assert_int_equal(shoot_from(player_position(ada), guard), 20);
    await_pose(guard, POSE_STRIKING);
    run_ticks(row_of(THING_GUARD)->strike_ticks + 5);
    assert_int_equal(shoot_from(player_position(ada), guard), 20);
    assert_int_equal(events[EVENT_RESISTED], 1);
}

TEST(a_brutes_slam_hurts_all_around_it_and_its_friends_too) {
    enter_arena(2);
    Hunter *brute = loose_on_ada(THING_BRUTE, 1);
    put(bob, in_arena(2.4, 0));
    await_pose(brute, POSE_WINDING_UP);
    bob->hero.body.position = position_add(brute->position, (Offset){CELLS(1.5), 0});
    ada->hero.body.position = position_add(brute->position, (Offset){CELLS(-0.9), 0});
    Hunter *friend = lay(THING_MIMIC, 2 - cell_equal(position_cell(brute->position), arena));
    friend->position = position_add(brute->position, (Offset){CELLS(0.7), 0});
    await_pose(brute, POSE_STRIKING);
    assert_int_equal(wounds(ada), brute->damage);
    assert_int_equal(wounds(bob), brute->damage);
    assert_true(friend->health < friend->full_health);
    assert_int_equal(brute->health, brute->full_health);
}

TEST(a_slam_finds_one_who_leaves_though_another_left_since_the_last_step) {
    enter_arena(3);
    Player *last = game->slots[2];
    put(last, in_arena(5, 0));
    Hunter *brute = lay(THING_BRUTE, 4);
    hunter_wake(game, brute, last);
    hunter_set_pose(game, brute, POSE_WINDING_UP);
    game_apply(game, &(GameCommand){.kind = COMMAND_LEAVE, .slot = bob->slot});
    /* The newcomer takes the place in the list that the last step gave to the brute's prey. */
    join(1);
    game_apply(game, &(GameCommand){.kind = COMMAND_SETTLE, .slot = last->slot});
    assert_int_equal(wounds(last), brute->damage);
}

TEST(in_classic_the_three_have_no_tactics) {
    const ThingKind kinds[] = {THING_STALKER, THING_GUARD, THING_BRUTE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        enter_arena(1);
        Rules rules = *game->rules;
        rules.hunters_have_tactics = mode_rules(MODE_CLASSIC)->hunters_have_tactics;
        game->rules = &rules;
        Hunter *hunter = loose_on_ada(kinds[i], 4);
        run_ticks(5);
        assert_int_equal(shoot_from(player_position(ada), hunter), 20);
        await_pose(hunter, POSE_WINDING_UP);
        assert_true(position_within(hunter->position, player_position(ada), FIXED_ONE));
        await_pose(hunter, POSE_STRIKING);
        assert_int_equal(wounds(ada), hunter->damage);
        run_ticks(row_of(kinds[i])->strike_ticks);
        assert_int_equal(hunter->look.pose, POSE_READY);
        end_party(NULL);
    }
}

TEST(a_shade_stands_still_in_light_and_strikes_in_the_dark) {
    enter_arena(1);
    Hunter *shade = loose_on_ada(THING_SHADE, 3);
    run_ms(3000);
    assert_int_equal(shade->look.pose, POSE_FROZEN);
    assert_int_equal(wounds(ada), 0);
    hold(ada, (Input){.shutter = true});
    await_pose(shade, POSE_STRIKING);
    assert_int_equal(wounds(ada), shade->damage);
}

TEST(an_arrow_strikes_whoever_stands_still_and_can_be_dodged_within_a_corridor) {
    for (int dodges = 0; dodges < 2; dodges++) {
        enter_arena(1);
        Hunter *archer = loose_on_ada(THING_ARCHER, 5);
        await_aim(archer);
        /* As far as a wall would let her. */
        Fixed room = FIXED_ONE / 2 - BODY_RADIUS;
        ada->hero.body.position = position_add(player_position(ada), (Offset){0, dodges * room});
        run_ms(1400);
        assert_int_equal(wounds(ada), dodges ? 0 : archer->damage);
        assert_int_equal(ada->vitals.hurt.cause, dodges ? THING_NONE : THING_ARCHER);
    }
}

TEST(an_archer_backs_away_between_shots) {
    enter_arena(1);
    Hunter *archer = loose_on_ada(THING_ARCHER, 1);
    await_pose(archer, POSE_STRIKING);
    await_pose(archer, POSE_READY);
    run_ticks(row_of(THING_ARCHER)->reload_ticks - 1);
    assert_false(hunter_is_within(game, archer, ada, CELLS(2)));
}

TEST(moths_dim_an_open_flame_and_leave_a_shuttered_one) {
    enter_arena(1);
    Fixed full = torch_reach(game, ada);
    Hunter *moths = loose_on_ada(THING_MOTHS, 3);
    assert_int_equal(shoot_from(player_position(ada), moths), 6);
    await_pose(moths, POSE_STRIKING);
    run_ms(6000);
    assert_true(torch_reach(game, ada) < full / 2);
    assert_int_equal(events[EVENT_DIMMED], 1);
    hold(ada, (Input){.shutter = true});
    await_pose(moths, POSE_ASLEEP);
    int wounded = wounds(ada);
    run_ms(5000);
    assert_int_equal(wounds(ada), wounded);
    assert_int_equal(ada->dimming, 0);
}

TEST(moths_die_in_a_fire) {
    land_at_depth(1, 2);
    Cell fire = game->expedition.plan.fires[0].cell;
    Side side = SIDE_EAST;
    while (terrain_blocks(&game->terrain, fire, side)) {
        side++;
    }
    put(ada, cell_centre(fire));
    Hunter *moths = hunter_spawn(game, THING_MOTHS, cell_beside(fire, side), 0);
    hunter_wake(game, moths, ada);
    ada->hero.body.position = position_add(
        cell_centre(fire), offset_scale(offset_toward((Angle)(side * ANGLE_QUARTER)), CELLS(-0.2)));
    game->expedition.fires_lit = 1;
    await_pose(moths, POSE_SPENT);
}

static int count_hunting(void) {
    int count = 0;
    for (size_t i = 0; i < game->hunters.count; i++) {
        count += ((const Hunter *)game->hunters.items[i])->prey == ada->id;
    }
    return count;
}

TEST(a_bellman_calls_the_rest_unless_it_is_silenced) {
    enter_arena(1);
    Hunter *sleeper = hunter_spawn(game, THING_STALKER, cell_shift(arena, 5, 12), 0);
    Hunter *bellman = loose_on_ada(THING_BELLMAN, 5);
    await_pose(bellman, POSE_WINDING_UP);
    run_ticks(row_of(THING_BELLMAN)->wind_up_ticks - 5);
    shoot_from(player_position(ada), bellman);
    run_ms(2000);
    assert_int_equal(sleeper->look.pose, POSE_ASLEEP);
    assert_int_equal(count_hunting(), 1);
    await_pose(bellman, POSE_STRIKING);
    assert_int_equal(sleeper->prey, ada->id);
    assert_int_equal(count_hunting(), 4);
    assert_int_equal(events[EVENT_CALLED], 1);
}

TEST(a_mimic_lies_still_until_it_is_reached_for_and_then_warns) {
    enter_arena(1);
    Hunter *mimic = lay(THING_MIMIC, 2);
    run_ms(5000);
    assert_true(look_is_disguised(mimic->look));
    ada->hero.body.position = in_arena(1, 0);
    await_pose(mimic, POSE_WINDING_UP);
    run_ticks(row_of(THING_MIMIC)->wind_up_ticks - 1);
    assert_int_equal(wounds(ada), 0);
    run_ticks(1);
    assert_int_equal(wounds(ada), mimic->damage);
}

TEST(a_mimic_that_is_seen_through_takes_a_heavy_first_shot_and_leaves_a_true_chest) {
    enter_arena(1);
    Hunter *mimic = lay(THING_MIMIC, 4);
    assert_int_equal(shoot_from(player_position(ada), mimic), 60);
    assert_int_equal(shoot_from(player_position(ada), mimic), 20);
    while (shoot_from(player_position(ada), mimic) > 0) {
    }
    assert_int_equal(((const Item *)game->items.items[game->items.count - 1])->kind, THING_CHEST);
}

TEST(no_hunter_stands_inside_a_player_who_runs_at_it) {
    const ThingKind kinds[] = {THING_STALKER, THING_GUARD,   THING_BRUTE, THING_SHADE,
                               THING_ARCHER,  THING_BELLMAN, THING_MOTHS, THING_MIMIC};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        enter_arena(1);
        Hunter *hunter = loose_on_ada(kinds[i], 2);
        int brushes = 0;
        for (int tick = 0; tick < 300; tick++) {
            ada->hero.health = 100;
            Angle toward = offset_angle(position_offset(player_position(ada), hunter->position));
            hold(ada, (Input){.heading = (Angle)(toward | 1), .forward = INPUT_STRIDE, .sprint = true});
            run_ticks(1);
            assert_false(hunter_is_within(game, hunter, ada, jostling_distance(kinds[i])));
            assert_true(cell_equal(position_cell(hunter->position), hunter->cell) ||
                        !cell_equal(hunter->cell, hunter->next));
            brushes += hunter_is_within(game, hunter, ada, jostling_distance(kinds[i]) + CELLS(0.05));
        }
        assert_true(brushes > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(a_stalker_leaps_from_afar_and_misses_whoever_has_stepped_aside),
        PARTY_TEST(a_guards_shield_stops_shots_from_in_front_until_it_attacks),
        PARTY_TEST(a_brutes_slam_hurts_all_around_it_and_its_friends_too),
        PARTY_TEST(a_slam_finds_one_who_leaves_though_another_left_since_the_last_step),
        PARTY_TEST(in_classic_the_three_have_no_tactics),
        PARTY_TEST(a_shade_stands_still_in_light_and_strikes_in_the_dark),
        PARTY_TEST(an_arrow_strikes_whoever_stands_still_and_can_be_dodged_within_a_corridor),
        PARTY_TEST(an_archer_backs_away_between_shots),
        PARTY_TEST(moths_dim_an_open_flame_and_leave_a_shuttered_one),
        PARTY_TEST(moths_die_in_a_fire),
        PARTY_TEST(a_bellman_calls_the_rest_unless_it_is_silenced),
        PARTY_TEST(a_mimic_lies_still_until_it_is_reached_for_and_then_warns),
        PARTY_TEST(a_mimic_that_is_seen_through_takes_a_heavy_first_shot_and_leaves_a_true_chest),
        PARTY_TEST(no_hunter_stands_inside_a_player_who_runs_at_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
