/* Many parties' worlds, played by commands alone. */
#include "server/game/core/hunter.h"
#include "server/game/worlds.h"
#include "tests/support/test.h"

#define SEED 7

static Worlds *worlds;

static int create(void **state) {
    (void)state;
    GameDesc desc = {.settings = {MODE_EXPEDITION, {SEED, FIXED_ONE / 2, FIXED_ONE / 2, 0}, .party_size = 8}};
    worlds = worlds_create(game_create(&desc, &(Problem){""}));
    return 0;
}

static int destroy(void **state) {
    (void)state;
    worlds_destroy(worlds);
    return 0;
}

static Game *join(uint16_t slot, uint32_t world, const Hero *hero) {
    Arrival arrival = {.name = "hero", .has_hero = hero != NULL, .hero = hero ? *hero : (Hero){0}};
    assert_true(
        worlds_apply(worlds, &(GameCommand){COMMAND_JOIN, slot, .arrival = &arrival, .world = world}));
    return worlds->common->slots[slot]->game;
}

static Hero leave(uint16_t slot) {
    Hero hero = worlds->common->slots[slot]->hero;
    assert_true(worlds_apply(worlds, &(GameCommand){.kind = COMMAND_LEAVE, .slot = slot}));
    return hero;
}

static void stage(uint16_t slot, const char *order) {
    assert_true(worlds_apply(worlds, &(GameCommand){COMMAND_STAGE, slot, .order = order}));
}

static void run_ticks(int ticks) {
    for (int i = 0; i < ticks; i++) {
        worlds_step(worlds);
        worlds_take_events(worlds);
    }
}

TEST(a_join_to_a_world_that_there_is_not_or_in_a_taken_slot_changes_nothing) {
    join(0, 0, NULL);
    uint64_t hash = worlds_hash(worlds);
    Arrival arrival = {.name = "hero"};
    assert_false(worlds_apply(worlds, &(GameCommand){COMMAND_JOIN, 1, .arrival = &arrival, .world = 2}));
    assert_false(worlds_apply(worlds, &(GameCommand){COMMAND_JOIN, 0, .arrival = &arrival}));
    assert_int_equal(worlds->games.count, 1);
    assert_int_equal(worlds_hash(worlds), hash);
}

TEST(the_hash_covers_every_world_that_is_awake) {
    join(0, 0, NULL);
    Game *second = join(1, 0, NULL);
    uint64_t hash = worlds_hash(worlds);
    second->expedition.fires_lit = 1;
    assert_int_not_equal(worlds_hash(worlds), hash);
}

TEST(no_time_passes_in_a_world_that_nobody_is_in) {
    Game *game = join(0, 0, NULL);
    join(1, 0, NULL);
    stage(0, "peace");
    stage(0, "spawn stalker 3");
    Item *spring = item_drop(game, THING_SPRING, cell_centre(game->expedition.plan.doorstep));
    spring->dry_until = game_tick(game) + 100;
    run_ticks(5);
    const Hunter *stalker = game->hunters.items[0];
    Hunter before = *stalker;
    Tick pose_age = game_tick(game) - stalker->pose_tick;
    Hero hero = leave(0);
    run_ticks(1000);

    assert_ptr_equal(join(0, game->number, &hero), game);
    assert_int_equal(game_tick(game), worlds_tick(worlds));
    assert_int_equal(game->expedition.elapsed_ticks, 5);
    assert_int_equal(spring->dry_until - game_tick(game), 95);
    assert_true(position_equal(stalker->position, before.position));
    assert_int_equal(game_tick(game) - stalker->pose_tick, pose_age);
}

TEST(a_new_round_reaches_every_world_once_but_not_all_in_one_tick) {
    for (uint16_t slot = 0; slot < 9; slot++) {
        join(slot, 0, NULL);
    }
    worlds_apply(worlds, &(GameCommand){.kind = COMMAND_NEW_ROUND});
    assert_int_equal(worlds_find(worlds, 9)->round, 1);
    run_ticks(20);
    for (uint32_t number = 1; number <= 9; number++) {
        assert_int_equal(worlds_find(worlds, number)->round, 2);
    }
}

/* Returns the number that the newcomer's world took. */
static uint32_t pass_through(Depth depth) {
    Game *game = join(0, 0, NULL);
    game->expedition.depth = depth;
    leave(0);
    run_ticks(1);
    return game->number;
}

TEST(past_the_limit_the_world_that_cost_least_and_was_left_longest_is_dropped) {
    assert_int_equal(join(1, 0, NULL)->number, 1);
    assert_int_equal(pass_through(5), 2);
    assert_int_equal(pass_through(1), 3);
    assert_int_equal(pass_through(1), 4);
    SavedWorld *deep = game_save(worlds_find(worlds, 2));
    deep->tick = worlds_tick(worlds);
    for (deep->number = 5; deep->number <= PARTY_WORLDS_MAX; deep->number++) {
        assert_true(worlds_load(worlds, deep));
    }
    assert_false(worlds_load(worlds, deep));
    saved_world_destroy(deep);

    assert_int_equal(pass_through(1), 3);
    assert_int_equal(pass_through(2), 4);
    assert_int_equal(pass_through(2), 3);
    assert_int_equal(pass_through(2), 2);
    assert_int_equal(worlds->games.count, PARTY_WORLDS_MAX);
    assert_int_equal(worlds_find(worlds, 1)->players.count, 1);
}

#define WORLDS_TEST(test) cmocka_unit_test_setup_teardown(test, create, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLDS_TEST(a_join_to_a_world_that_there_is_not_or_in_a_taken_slot_changes_nothing),
        WORLDS_TEST(the_hash_covers_every_world_that_is_awake),
        WORLDS_TEST(no_time_passes_in_a_world_that_nobody_is_in),
        WORLDS_TEST(a_new_round_reaches_every_world_once_but_not_all_in_one_tick),
        WORLDS_TEST(past_the_limit_the_world_that_cost_least_and_was_left_longest_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
