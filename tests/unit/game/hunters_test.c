#include "common/world/ray.h"
#include "common/world/shot.h"
#include "server/game/chase.h"
#include "server/game/core/vault.h"
#include "server/game/game.h"
#include "server/game/hunting.h"
#include "tests/support/classic.h"
#include "tests/support/hunters.h"
#include "tests/support/test.h"

#define SPEED FIXED_RATIO(2, TICKS_PER_SECOND)

static int start(void **state) {
    Problem problem;
    GameDesc desc = {.settings = {MODE_CLASSIC, {11, FIXED_ONE / 2, FIXED_ONE / 2, 0}, .party_size = 8},
                     .vault_rules_name = "rules"};
    Game *game = *state = game_create(&desc, &problem);
    game_apply(game, &(GameCommand){.kind = COMMAND_JOIN, .arrival = &(Arrival){.name = "prey"}});
    return 0;
}

static int finish(void **state) {
    game_destroy(*state);
    return 0;
}

/* Exposed, and troubled by nothing but what the test sends. */
static Player *put_prey(Game *game, Cell cell) {
    Player *prey = game->slots[0];
    player_place(game, prey, cell_centre(cell), 0);
    prey->vitals.stage_end = 0;
    prey->next_roamer = prey->next_ghost_hurt = TICK_MAX;
    return prey;
}

static Hunter *put_hunter(Game *game, Cell cell, int16_t damage) {
    return put_stalker(game, cell, 50, damage, SPEED);
}

static void run(Game *game, int ticks) {
    for (int i = 0; i < ticks; i++) {
        game_step(game);
    }
}

static int steps_within(Game *game, Cell from, Cell to, int margin) {
    path_search_start(game->path_search, &game->terrain, from, window_around(from, to, margin));
    return path_search_reach(game->path_search, to) ? path_search_steps(game->path_search, to) : -1;
}

/* A cell walled to the north, east and south, with its goal just beyond the east wall, so that every way
 * there starts by leading away. The way needs a window with this margin, and no narrower one. */
static Cell find_pocket(Game *game, int margin) {
    for (uint32_t i = 0;; i++) {
        Cell cell = {i % 500, i / 500, 1};
        Cell goal = cell_beside(cell, SIDE_EAST);
        if (!maze_vault(game->terrain.maze, cell) && terrain_blocks(&game->terrain, cell, SIDE_NORTH) &&
            terrain_blocks(&game->terrain, cell, SIDE_EAST) &&
            terrain_blocks(&game->terrain, cell, SIDE_SOUTH) &&
            steps_within(game, cell, goal, margin / 2) < 0 && steps_within(game, cell, goal, margin) > 0) {
            return cell;
        }
    }
}

static Cell find_corridor(Game *game, int length) {
    for (uint32_t i = 0;; i++) {
        Cell cell = {i % 500, i / 500, 1};
        if (!maze_vault(game->terrain.maze, cell) &&
            ray_is_clear(&game->terrain, cell_centre(cell), cell_centre(cell_shift(cell, length, 0)))) {
            return cell;
        }
    }
}

/* Keeps the trail warm. Returns the widest margin that the hunter used. */
static int chase_until_it_strikes(Game *game, Hunter *hunter, const Player *prey) {
    int widest = 0;
    for (int tick = 0; hunter->look.pose != POSE_STRIKING; tick++) {
        assert_true(tick < 60 * TICKS_PER_SECOND);
        hunter_wake(game, hunter, prey);
        game_step(game);
        widest = MAX(widest, CHASE_FIRST_MARGIN << hunter->widenings);
    }
    return widest;
}

static void it_gets_out_of_a_pocket_that_defeats_greed(void **state) {
    Game *game = *state;
    Cell pocket = find_pocket(game, CHASE_FIRST_MARGIN);
    Player *prey = put_prey(game, cell_beside(pocket, SIDE_EAST));
    assert_int_equal(chase_until_it_strikes(game, put_hunter(game, pocket, 7), prey), CHASE_FIRST_MARGIN);
    assert_int_equal(prey->hero.health, 93);
}

static void it_widens_its_window_when_it_must(void **state) {
    Game *game = *state;
    Cell pocket = find_pocket(game, 4 * CHASE_FIRST_MARGIN);
    Player *prey = put_prey(game, cell_beside(pocket, SIDE_EAST));
    assert_int_equal(chase_until_it_strikes(game, put_hunter(game, pocket, 7), prey), 4 * CHASE_FIRST_MARGIN);
}

static void it_sleeps_until_it_sees_and_gives_up_on_a_cold_trail(void **state) {
    Game *game = *state;
    Cell pocket = find_pocket(game, CHASE_FIRST_MARGIN << CHASE_WIDENINGS_MAX);
    put_prey(game, cell_beside(pocket, SIDE_EAST));
    Hunter *hunter = put_hunter(game, pocket, 0);
    run(game, 2 * TICKS_PER_SECOND);
    assert_int_equal(hunter->look.pose, POSE_ASLEEP);

    put_prey(game, cell_beside(pocket, SIDE_WEST));
    run(game, SCAN_TICKS);
    assert_int_not_equal(hunter->look.pose, POSE_ASLEEP);
    put_prey(game, cell_beside(pocket, SIDE_EAST));
    run(game, 12 * TICKS_PER_SECOND);
    assert_int_equal(hunter->look.pose, POSE_ASLEEP);

    put_prey(game, cell_shift(pocket, 60, 0));
    run(game, 2 * TICKS_PER_SECOND);
    assert_int_equal(game->hunters.count + game->hunter_by_cell.count, 0);
}

static void backing_off_during_the_wind_up_dodges_the_blow(void **state) {
    Game *game = *state;
    Cell cell = find_corridor(game, 5);
    Player *prey = put_prey(game, cell_shift(cell, 2, 0));
    Hunter *hunter = put_hunter(game, cell, 10);
    while (hunter->look.pose != POSE_WINDING_UP) {
        game_step(game);
    }
    run(game, TICKS_FROM_MS(250));
    prey->input.forward = INPUT_STRIDE;
    while (hunter->look.pose != POSE_STRIKING) {
        game_step(game);
    }
    assert_int_equal(prey->hero.health, 100);
}

static void check_hunter(const Game *game, const Hunter *hunter, Position before) {
    assert_true(ray_is_clear(&game->terrain, before, hunter->position));
    assert_true(position_within(before, hunter->position, SPEED + 2));
    assert_false(maze_in_vault(game->terrain.maze, position_cell(hunter->position)));
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *other = game->hunters.items[i];
        assert_true(other == hunter || !position_within(other->position, hunter->position,
                                                        2 * thing_row(THING_STALKER)->radius));
    }
}

static void a_pack_never_crosses_a_wall_or_shut_door_and_never_overlaps(void **state) {
    Game *game = *state;
    Vault *vault = vault_add(game, vault_site(11, (Cell){.depth = 1}));
    vault->doors.locked = UINT64_MAX;
    Cell gate = vault_doorstep(&vault->layout);
    Random random = {3};
    while (game->hunters.count < 30) {
        Cell cell = cell_shift(gate, random_between(&random, -6, 6), random_between(&random, -6, 6));
        if (!maze_in_vault(game->terrain.maze, cell)) {
            put_hunter(game, cell, 0);
        }
    }
    int64_t moves = 0;
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        /* The prey hops about, in and out of the locked vault. */
        if (tick % 200 == 0) {
            put_prey(game, cell_shift(gate, random_between(&random, -4, 4), random_between(&random, -4, 4)));
        }
        Hunter *hunters[30];
        Position before[30];
        assert_int_equal(game->hunters.count, 30);
        for (size_t i = 0; i < 30; i++) {
            hunters[i] = game->hunters.items[i];
            before[i] = hunters[i]->position;
            hunter_wake(game, hunters[i], game->slots[0]);
        }
        game_step(game);
        for (size_t i = 0; i < 30; i++) {
            check_hunter(game, hunters[i], before[i]);
            moves += !position_equal(before[i], hunters[i]->position);
        }
    }
    assert_true(moves > 10000);
}

/* Fires at a hunter whose trail has it in the line of fire only `age` ticks ago. */
static ShotOutcome shoot_at_the_past(Game *game, int age, uint8_t view_lag) {
    Cell cell = find_corridor(game, 3);
    Player *shooter = put_prey(game, cell);
    Hunter *hunter = put_hunter(game, cell_shift(cell, 2, 0), 0);
    run(game, TRAIL_TICKS);
    for (size_t i = 0; i < TRAIL_TICKS; i++) {
        hunter->trail[i].y += FIXED_ONE * 45 / 100;
    }
    hunter->trail[(uint64_t)(game_tick(game) + 1 - age) % TRAIL_TICKS].y -= FIXED_ONE * 45 / 100;
    shooter->input = (Input){.fire = true, .view_lag = view_lag};
    game_step(game);
    ShotOutcome outcome = shooter->vitals.outcome;
    hunter_hit(game, hunter, shooter, HEALTH_MAX);
    run(game, CORPSE_TICKS + 1);
    return outcome;
}

static void shots_are_judged_where_the_shooter_saw_the_hunter_within_a_limit(void **state) {
    Game *game = *state;
    assert_int_equal(shoot_at_the_past(game, 12, 12), SHOT_HIT);
    assert_int_equal(shoot_at_the_past(game, 12, 3), SHOT_MISSED);
    assert_int_equal(shoot_at_the_past(game, REWIND_MAX_TICKS, REWIND_MAX_TICKS), SHOT_HIT);
    assert_int_equal(shoot_at_the_past(game, REWIND_MAX_TICKS + 4, REWIND_MAX_TICKS + 4), SHOT_MISSED);
}

static void the_slain_give_experience_and_levels_raise_skills(void **state) {
    Game *game = *state;
    Cell cell = find_corridor(game, 3);
    Player *player = put_prey(game, cell);
    HeroSheet before = hero_sheet(&player->hero, CLASSIC);
    while (player->hero.level < 3) {
        hunter_hit(game, put_hunter(game, cell_shift(cell, 2, 0), 0), player, 50);
    }
    HeroSheet after = hero_sheet(&player->hero, CLASSIC);
    assert_int_equal(after.kills, game->hunters.count);
    assert_true(after.full_health > before.full_health && after.shot_damage > before.shot_damage);
    assert_true(after.notice_percent > before.notice_percent && after.disarm_percent > before.disarm_percent);
    run(game, CORPSE_TICKS + 1);
    assert_int_equal(game->hunters.count, 0);
}

#define WITH_GAME(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_GAME(it_gets_out_of_a_pocket_that_defeats_greed),
        WITH_GAME(it_widens_its_window_when_it_must),
        WITH_GAME(it_sleeps_until_it_sees_and_gives_up_on_a_cold_trail),
        WITH_GAME(backing_off_during_the_wind_up_dodges_the_blow),
        WITH_GAME(a_pack_never_crosses_a_wall_or_shut_door_and_never_overlaps),
        WITH_GAME(shots_are_judged_where_the_shooter_saw_the_hunter_within_a_limit),
        WITH_GAME(the_slain_give_experience_and_levels_raise_skills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
