/* Each relic's story is told with it and without it, and comes to a different figure. A pistol's shot
 * deals 25. */
#include "server/game/core/item.h"
#include "tests/unit/game/relic_scene.h"

static int a_lit_shot_and_a_shuttered_one(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter), 25);
    hold(ada, (Input){.shutter = true});
    shoot_at(ada, hunter->position);
    return harm_to(hunter) - 25;
}

static int a_first_wound_and_a_second(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    shoot_at(ada, hunter->position);
    int first = harm_to(hunter);
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter) - first, 25);
    return first;
}

static int half_a_minute_in_the_dark(void) {
    stage(ada, "health 50");
    run_ms(6000);
    assert_int_equal(ada->hero.health, 50);
    stage(ada, "fuel 50");
    hold(ada, (Input){.shutter = true});
    run_ms(30000);
    assert_int_equal(oil_of(ada), ada->hero.health);
    return oil_of(ada) - 50;
}

/* Opened too soon, it does nothing. Then a hunter at arm's length has two seconds to strike. */
static int opening_the_shutter_on_a_hunter(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    for (int seconds = FLASH_CHARGE_SECONDS - 1; seconds <= FLASH_CHARGE_SECONDS; seconds++) {
        assert_false(is_shown(THING_STARS));
        hold(ada, (Input){.shutter = true});
        run_ms(seconds * 1000);
        hold(ada, (Input){0});
        run_ticks(2);
    }
    hunter->damage = 10;
    put(ada, beside_mark(2.2, 0));
    run_ms(1200);
    return wounds_of(ada);
}

static int standing_by_a_hunter(void) {
    Hunter *near = dummy(2, 0, DUMMY_HEALTH);
    Hunter *far = dummy(4, 0, DUMMY_HEALTH);
    hold(ada, (Input){.shutter = true});
    run_ms(1000);
    hold(ada, (Input){0});
    stage(ada, "fuel 100");
    run_ms(5000);
    assert_int_equal(harm_to(far), 0);
    assert_int_equal(oil_of(ada), harm_to(near) > 0 ? 94 : 95);
    return harm_to(near);
}

static int emptying_a_magazine(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    ada->hero.body.ammo = 2;
    shoot_at(ada, hunter->position);
    run_ms(1000);
    assert_int_equal(harm_to(hunter), 25);
    shoot_at(ada, hunter->position);
    run_ms(BURNING_SECONDS * 1000 + 1000);
    return harm_to(hunter) - 50;
}

/* In tenths of a cell. */
static int a_hunter_comes_through_the_light(void) {
    Hunter *hunter = dummy(5, 0, DUMMY_HEALTH);
    run_ticks(SCAN_TICKS);
    hunter->speed = CELLS_PER_SECOND(1);
    run_ms(2000);
    assert_int_equal(torch_reach(game, ada), CELLS(6) + hero_perk(&ada->hero, PERK_TORCH_REACH) * FIXED_ONE);
    return (offset_length(position_offset(hunter->position, beside_mark(5, 0))) * 10 + FIXED_ONE / 2) /
           FIXED_ONE;
}

static int a_wound_with_oil_and_one_without(void) {
    stage(ada, "fuel 0");
    wound(ada, 20);
    assert_int_equal(wounds_of(ada), 20);
    stage(ada, "fuel 100");
    wound(ada, 20);
    assert_int_equal(100 - oil_of(ada), (40 - wounds_of(ada)) * OIL_SECONDS_PER_WOUND);
    return wounds_of(ada) - 20;
}

static int a_shot_as_the_oil_runs_low(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    stage(ada, "fuel 61");
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter), 25);
    run_ms(1000);
    shoot_at(ada, hunter->position);
    return harm_to(hunter) - 25;
}

static int standing_in_a_burst(void) {
    Ghost ghost = meet_ghost();
    game->staged_ghost = ghost.key;
    while (!ghost_is_blasting(ghosts_state(game, &ghost))) {
        assert_true(ada->hero.age < (Tick)10 * TICKS_PER_SECOND);
        ada->hero.body.position =
            position_add(ghost_position(&ghost, game_tick(game)), (Offset){CELLS(2), 0});
        ada->hero.fuel_ticks = 100 * TICKS_PER_SECOND;
        ada->hero.health = 100;
        run_ticks(1);
    }
    run_ms(400);
    assert_int_equal(ada->hero.is_snuffed, wounds_of(ada) > 0);
    assert_int_equal(ada->hero.is_snuffed, oil_of(ada) == 100);
    return oil_of(ada) - 100;
}

static int what_a_ghost_leaves(void) {
    Ghost ghost = meet_ghost();
    int shots = banish(&ghost);
    put(ada, cell_centre(position_cell(ghost_position(&ghost, ghosts_state(game, &ghost).start))));
    stage(ada, "fuel 50");
    run_ticks(2);
    assert_int_equal(shots, oil_of(ada) > 50 ? 3 : 5);
    return oil_of(ada) - 50;
}

static int the_dark_after_a_banishing(void) {
    Ghost ghost = meet_ghost();
    banish(&ghost);
    hold(ada, (Input){.shutter = true});
    run_ms(1000);
    Hunter *hunter = dummy(0, 2, DUMMY_HEALTH);
    run_ms(3000);
    int harm = harm_to(hunter);
    assert_int_equal(game_is_lit_at(game, mark), harm > 0);
    run_ms(FAMILIAR_SECONDS * 1000);
    assert_false(game_is_lit_at(game, mark));
    return harm;
}

static int a_banishing_beside_a_hunter(void) {
    Ghost ghost = meet_ghost();
    Hunter *hunter = dummy(1, 2, DUMMY_HEALTH);
    banish(&ghost);
    assert_int_equal(wounds_of(ada), 0);
    return harm_to(hunter);
}

/* The second dies of the first, and only the second is near the third. */
static int a_kill_in_a_crowd(void) {
    Hunter *first = dummy(2, 0, 100);
    dummy(3, 2, 50);
    Hunter *third = dummy(4, 4, DUMMY_HEALTH);
    first->health = 1;
    shoot_at(ada, first->position);
    return harm_to(third);
}

static int a_shot_at_one_of_three(void) {
    Hunter *first = dummy(3, 0, DUMMY_HEALTH);
    Hunter *further = dummy(3, -2, DUMMY_HEALTH);
    Hunter *nearer = dummy(3, 1, DUMMY_HEALTH);
    shoot_at(ada, first->position);
    assert_int_equal(harm_to(first), 25);
    assert_int_equal(harm_to(further), 0);
    return harm_to(nearer);
}

static int a_kill_with_the_last_round(void) {
    Hunter *first = dummy(3, 0, 10);
    Hunter *second = dummy(0, 3, DUMMY_HEALTH);
    ada->hero.body.ammo = 1;
    shoot_at(ada, first->position);
    shoot_at(ada, second->position);
    int harm = harm_to(second);
    run_ms(FURY_SECONDS * 1000);
    shoot_at(ada, second->position);
    assert_int_equal(harm_to(second) - harm, 25);
    return harm;
}

static int being_struck(void) {
    Hunter *hunter = dummy(1, 0, DUMMY_HEALTH);
    hunter->damage = 10;
    put(ada, beside_mark(0.3, 0));
    run_ms(1000);
    assert_int_equal(wounds_of(ada), 10);
    assert_int_equal(position_equal(hunter->position, beside_mark(1, 0)), harm_to(hunter) == 0);
    return harm_to(hunter);
}

static int sprinting_at_a_hunter(void) {
    Hunter *hunter = dummy(2, 0, DUMMY_HEALTH);
    hold(ada, (Input){.forward = INPUT_STRIDE});
    run_ms(450);
    assert_true(position_within(player_position(ada), hunter->position, CELLS(1.1)));
    assert_int_equal(harm_to(hunter), 0);
    hold(ada, (Input){.forward = INPUT_STRIDE, .sprint = true});
    run_ms(300);
    assert_int_equal(player_stats(game, ada).sprint_ticks, TICKS_FROM_MS(harm_to(hunter) > 0 ? 3000 : 2000));
    return harm_to(hunter);
}

static int a_far_kill_and_a_near_one(void) {
    stage(ada, "health 50");
    shoot_at(ada, dummy(4, 0, 10)->position);
    assert_int_equal(ada->hero.health, 50);
    shoot_at(ada, dummy(2, 0, 10)->position);
    return ada->hero.health - 50;
}

static int two_wounds_after_a_rest(void) {
    run_ms(40000);
    wound(ada, 30);
    int first = wounds_of(ada);
    run_ms(5000);
    wound(ada, 10);
    assert_int_equal(wounds_of(ada) - first, 10);
    return first;
}

static int a_hurt_mate_comes_into_the_light(void) {
    stage(ada, "health 50");
    stage(bob, "health 50");
    run_ms(6000);
    assert_int_equal(ada->hero.health + bob->hero.health, 100);
    put(bob, beside_mark(3, 0));
    run_ms(29700);
    assert_int_equal(ada->hero.health, bob->hero.health);
    return bob->hero.health - 50;
}

static int a_shot_after_a_mates(void) {
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    put(bob, beside_mark(3, 2));
    shoot_at(ada, hunter->position);
    shoot_at(ada, hunter->position);
    shoot_at(bob, hunter->position);
    assert_int_equal(harm_to(hunter), 75);
    shoot_at(ada, hunter->position);
    int harm = harm_to(hunter) - 75;
    run_ms(CROSSFIRE_SECONDS * 1000);
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter), 100 + harm);
    return harm;
}

static int a_mate_is_wounded_far_off_and_near(void) {
    wound(bob, 20);
    assert_int_equal(wounds_of(bob), 20);
    put(bob, beside_mark(2, 0));
    wound(bob, 20);
    int harm = wounds_of(bob) - 20;
    assert_int_equal(wounds_of(ada), (20 - harm) / 2);
    stage(ada, "health 5");
    wound(bob, 20);
    assert_int_equal(ada->hero.health, 5);
    return harm;
}

static int a_second_at_a_fallen_mate(void) {
    put(bob, beside_mark(1, 0));
    stage(bob, "health 0");
    dummy(0, 3, DUMMY_HEALTH);
    use(ada, TICKS_PER_SECOND);
    assert_int_equal(is_shown(THING_STARS), player_is_alive(bob));
    return bob->hero.health;
}

static int a_wound_alone_and_in_company(void) {
    wound(ada, 20);
    int alone = wounds_of(ada);
    put(bob, beside_mark(2, 0));
    wound(ada, 20);
    assert_int_equal(wounds_of(ada) - alone, 20);
    return alone;
}

static int a_kill_alone_and_a_shot_in_company(void) {
    stage(bob, "health 50");
    Hunter *hunter = dummy(3, 0, 35);
    shoot_at(ada, hunter->position);
    assert_int_equal(hunter->health == 0, bob->hero.health > 50);
    put(bob, beside_mark(-2, 0));
    Hunter *other = dummy(0, 3, DUMMY_HEALTH);
    shoot_at(ada, other->position);
    assert_int_equal(harm_to(other), 25);
    return bob->hero.health - 50;
}

/* In tenths of a cell, past a sleeper who is too far off to see her. */
static int a_shuttered_sprint_and_shot(void) {
    Hunter *sleeper = dummy(0, 4, DUMMY_HEALTH);
    hunter_set_pose(game, sleeper, POSE_ASLEEP);
    hold(ada, (Input){.shutter = true, .sprint = true, .forward = INPUT_STRIDE, .fire = true});
    run_ms(1000);
    int walked = offset_length(position_offset(mark, player_position(ada))) * 10 / FIXED_ONE;
    assert_int_equal(sleeper->look.pose == POSE_ASLEEP, walked > 40);
    hold(ada, (Input){.fire = true});
    run_ms(500);
    assert_int_not_equal(sleeper->look.pose, POSE_ASLEEP);
    return walked;
}

/* The vault's outer wall is the only one about. */
static int a_shot_at_a_wall(void) {
    Cell cell = game->expedition.plan.doorstep;
    Side side = maze_vault(game->terrain.maze, cell)->gate.side;
    mark = cell_centre(cell);
    put(ada, mark);
    Offset ahead = offset_toward((Angle)(side * ANGLE_QUARTER));
    Hunter *behind = dummy(-2.0 * ahead.x / FIXED_ONE, -2.0 * ahead.y / FIXED_ONE, DUMMY_HEALTH);
    shoot_at(ada, position_add(mark, ahead));
    int harm = harm_to(behind);
    shoot_at(ada, behind->position);
    assert_int_equal(harm_to(behind) - harm, 25);
    return harm;
}

static int shots_in_six_seconds(int8_t forward) {
    uint8_t before = ada->shots;
    hero_arm(&ada->hero, game->rules, THING_PISTOL);
    for (int tick = 0; tick < 6 * TICKS_PER_SECOND; tick++) {
        hold(ada, (Input){.fire = true, .forward = forward});
        run_ticks(1);
    }
    return ada->shots - before;
}

static int firing_on_the_move_and_at_rest(void) {
    assert_int_equal(shots_in_six_seconds(1), 16);
    return shots_in_six_seconds(0);
}

/* In whole seconds. */
static int the_wait_for_an_ability_after_a_kill(void) {
    ada->hero.body.ability_ticks = 20 * TICKS_PER_SECOND;
    shoot_at(ada, dummy(3, 0, 10)->position);
    return ada->hero.body.ability_ticks / TICKS_PER_SECOND;
}

typedef struct Story {
    ThingKind relic;
    int (*tell)(void);
    int without, with;
} Story;

static const Story stories[] = {
    {THING_OWL_EYE, a_lit_shot_and_a_shuttered_one, 25, 42},
    {THING_FELT_SLIPPERS, a_shuttered_sprint_and_shot, 37, 47},
    {THING_SKIPPING_STONE, a_shot_at_a_wall, 0, 62},
    {THING_PLUMB_LINE, firing_on_the_move_and_at_rest, 16, 24},
    {THING_MISERICORD, a_first_wound_and_a_second, 25, 50},
    {THING_BLACK_CANDLE, half_a_minute_in_the_dark, 0, 10},
    {THING_FLASH_PAN, opening_the_shutter_on_a_hunter, 10, 0},
    {THING_SUN_DISC, standing_by_a_hunter, 0, 100},
    {THING_BRIMSTONE, emptying_a_magazine, 0, 96},
    {THING_SILVER_DISH, a_hunter_comes_through_the_light, 20, 12},
    {THING_TALLOW_HEART, a_wound_with_oil_and_one_without, 20, 12},
    {THING_LAST_EMBER, a_shot_as_the_oil_runs_low, 25, 42},
    {THING_STORM_GLASS, standing_in_a_burst, 0, 8},
    {THING_GHOST_JAR, what_a_ghost_leaves, 0, 15},
    {THING_PALE_LEASH, the_dark_after_a_banishing, 0, 60},
    {THING_PASSING_BELL, a_banishing_beside_a_hunter, 0, 120},
    {THING_POWDER_KEG, a_kill_in_a_crowd, 0, 25},
    {THING_FORKED_TWIG, a_shot_at_one_of_three, 0, 12},
    {THING_DEAD_MANS_HAND, a_kill_with_the_last_round, 0, 32},
    {THING_HOURGLASS, the_wait_for_an_ability_after_a_kill, 19, 13},
    {THING_THORN_COLLAR, being_struck, 0, 30},
    {THING_RAMS_HORN, sprinting_at_a_hunter, 0, 70},
    {THING_WOLF_TOOTH, a_far_kill_and_a_near_one, 0, 3},
    {THING_SCARAB, two_wounds_after_a_rest, 30, 0},
    {THING_HEARTHSTONE, a_hurt_mate_comes_into_the_light, 0, 10},
    {THING_TWIN_RINGS, a_shot_after_a_mates, 25, 40},
    {THING_MARTYRS_CHAIN, a_mate_is_wounded_far_off_and_near, 20, 10},
    {THING_SMELLING_SALTS, a_second_at_a_fallen_mate, 0, 80},
    {THING_HERMITS_COWL, a_wound_alone_and_in_company, 20, 10},
    {THING_SIGNAL_MIRROR, a_kill_alone_and_a_shot_in_company, 0, 6},
};

static void tell(void **state) {
    const Story *story = *state;
    assert_int_not_equal(story->with, story->without);
    set_scene(THING_NONE);
    assert_int_equal(story->tell(), story->without);
    assert_int_equal(events[EVENT_RELIC], 0);
    set_scene(story->relic);
    assert_int_equal(story->tell(), story->with);
    assert_int_not_equal(events[EVENT_RELIC], 0);
}

TEST(each_relic_has_a_story) {
    Build told = {0};
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        build_add(&told, stories[i].relic);
    }
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        if (thing_is(kind, CATEGORY_RELIC) && !build_has(&told, kind)) {
            fail_msg("%s has none", thing_row(kind)->name);
        }
    }
}

TEST(bonuses_multiply) {
    set_scene(THING_OWL_EYE);
    give(ada, THING_MISERICORD);
    give(ada, THING_SIGNAL_MIRROR);
    Hunter *hunter = dummy(3, 0, DUMMY_HEALTH);
    hold(ada, (Input){.shutter = true});
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter), 134);
}

TEST(every_pellet_of_a_first_shot_is_a_first_wound) {
    set_scene(THING_MISERICORD);
    hero_arm(&ada->hero, game->rules, THING_SCATTERGUN);
    Hunter *hunter = dummy(1, 0, DUMMY_HEALTH);
    shoot_at(ada, hunter->position);
    assert_int_equal(harm_to(hunter),
                     events[EVENT_HIT] * perk_scale(hero_damage(&ada->hero, THING_SCATTERGUN), 100));
    assert_true(events[EVENT_HIT] > 1);
}

TEST(one_shot_can_clear_a_crowd_and_heal_its_shooter) {
    set_scene(THING_POWDER_KEG);
    give(ada, THING_DEAD_MANS_HAND);
    give(ada, THING_MISERICORD);
    give(ada, THING_WOLF_TOOTH);
    stage(ada, "health 50");
    Hunter *first = dummy(2, 0, 50);
    for (int i = 0; i < 4; i++) {
        dummy(2, i < 2 ? i - 2 : i - 1, 50);
    }
    shoot_at(ada, first->position);
    assert_int_equal(events[EVENT_KILL], 5);
    assert_int_equal(ada->hero.health, 65);
    assert_int_equal(ada->hero.body.ammo, player_stats(game, ada).magazine);
}

TEST(healing_does_not_undo_a_mortal_wound) {
    set_scene(THING_THORN_COLLAR);
    give(ada, THING_WOLF_TOOTH);
    dummy(2, 0, 10);
    wound(ada, 500);
    assert_int_equal(events[EVENT_KILL], 1);
    assert_int_equal(ada->hero.health, 1);
    run_ticks(TELEGRAPH_TICKS);
    assert_int_equal(ada->hero.life, LIFE_FALLEN);
}

int main(void) {
    const struct CMUnitTest others[] = {PARTY_TEST(each_relic_has_a_story), PARTY_TEST(bonuses_multiply),
                                        PARTY_TEST(every_pellet_of_a_first_shot_is_a_first_wound),
                                        PARTY_TEST(one_shot_can_clear_a_crowd_and_heal_its_shooter),
                                        PARTY_TEST(healing_does_not_undo_a_mortal_wound)};
    struct CMUnitTest told[COUNT_OF(stories)];
    Story copies[COUNT_OF(stories)];
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        copies[i] = stories[i];
        told[i] = (struct CMUnitTest){thing_row(stories[i].relic)->name, tell, NULL, end_party, &copies[i]};
    }
    return cmocka_run_group_tests(told, NULL, NULL) + cmocka_run_group_tests(others, NULL, NULL);
}
