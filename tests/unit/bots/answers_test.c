/* Bots answer each kind of enemy, through a real client and server. */
#include "client/bot/answers.h"
#include "client/bot/perception.h"
#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/game.h"
#include "tests/integration/scenarios/scenario.h"

#define LASTING_HEALTH 9000

static BotScratch *scratch;
static Bot *bot;
static View view;
static Position home;

static void drive(SimClient *client, Micros now) {
    if (bot) {
        bot_update(bot, now);
    } else {
        client_update(client->client, now, client->controls);
    }
}

static void order(const SimClient *client, const char *text) {
    assert_true(game_apply(sim_game(client->sim),
                           &(GameCommand){COMMAND_STAGE, sim_player(client)->slot, .order = text}));
}

static SimClient *land(Sim *sim, const char *depth) {
    sim->options.mode = MODE_EXPEDITION;
    sim_start_server(sim);
    SimClient *ada = sim_connect(sim, &(SimClientDesc){.name = "ada", .driver = drive});
    AWAIT(sim_is_joined(ada) && sim_player(ada), 3000);
    order(ada, "peace");
    order(ada, depth);
    return ada;
}

/* At the west end of a straight way. */
static SimClient *land_in_corridor(Sim *sim) {
    SimClient *ada = land(sim, "depth 2");
    Game *game = sim_game(sim);
    Cell cell = cell_shift(game->expedition.plan.landing, 100, 0);
    while (maze_vault(game->terrain.maze, cell) ||
           !ray_is_clear(&game->terrain, cell_centre(cell), cell_centre(cell_shift(cell, 6, 0)))) {
        cell = cell_shift(cell, 1, 0);
    }
    home = cell_centre(cell);
    player_place(game, sim_player(ada), home, 0);
    sim_player(ada)->vitals.stage_end = 0;
    sim_run_ms(sim, 500);
    return ada;
}

static void hand_over(const SimClient *client, bool is_novice) {
    bot_destroy(bot);
    bot = bot_create(&(BotDesc){.client = client->client, .scratch = scratch, .is_novice = is_novice});
}

/* It outlasts the story, and stays where it is put. */
static Hunter *post(const SimClient *client, const char *text) {
    order(client, text);
    const List *hunters = &sim_game(client->sim)->hunters;
    Hunter *hunter = hunters->items[hunters->count - 1];
    hunter->health = hunter->full_health = LASTING_HEALTH;
    hunter->speed = 0;
    hunter->damage = 1;
    return hunter;
}

/* Between the hunter's attacks, a bot that would walk on is brought back to face it. */
static void keep_in_fight(const SimClient *client, Hunter *hunter) {
    sim_run_ms(client->sim, 100);
    Player *player = sim_player(client);
    hunter_wake(sim_game(client->sim), hunter, player);
    if (hunter->look.pose == POSE_READY && !position_within(player_position(player), home, CELLS(0.15))) {
        player->hero.body.position = home;
    }
}

static int arrows_taken(const SimClient *client, Hunter *archer, bool is_novice) {
    hand_over(client, is_novice);
    int before = sim_player(client)->hero.health;
    for (int i = 0; i < 600; i++) {
        keep_in_fight(client, archer);
    }
    return before - sim_player(client)->hero.health;
}

SCENARIO(a_bot_dodges_arrows_that_strike_a_novice) {
    SimClient *ada = land_in_corridor(sim);
    Hunter *archer = post(ada, "spawn archer 5");
    int by_novice = arrows_taken(ada, archer, true);
    assert_in_range(by_novice, 10, 20);
    assert_in_range(arrows_taken(ada, archer, false), 0, by_novice * 2 / 3);
}

SCENARIO(a_bot_turns_from_a_nearer_hunter_to_silence_a_bellman) {
    SimClient *ada = land_in_corridor(sim);
    Hunter *bellman = post(ada, "spawn bellman 5");
    Hunter *nearer = post(ada, "spawn brute 3");
    nearer->position = position_add(nearer->position, (Offset){0, CELLS(0.42)});
    hand_over(ada, false);
    int ends[POSE_COUNT] = {0};
    for (int i = 0; i < 600; i++) {
        bool was_tapping = bellman->look.pose == POSE_WINDING_UP;
        keep_in_fight(ada, bellman);
        ends[bellman->look.pose] += was_tapping;
    }
    /* A toll may slip through while it reloads. */
    assert_true(ends[POSE_READY] > 2 * ends[POSE_STRIKING]);
    assert_true(bellman->health < nearer->health);
}

SCENARIO(a_bot_shutters_its_torch_until_moths_settle) {
    SimClient *ada = land_in_corridor(sim);
    Hunter *moths = post(ada, "spawn moths 3");
    moths->speed = CELLS_PER_SECOND(2);
    hand_over(ada, false);
    AWAIT(moths->look.pose == POSE_ASLEEP, 2000);
    assert_true(sim_player(ada)->hero.body.is_shuttered);
}

SCENARIO(a_bot_tells_a_mimic_only_from_close_by) {
    SimClient *ada = land_in_corridor(sim);
    post(ada, "spawn mimic 4");
    const Hunter *near = post(ada, "spawn mimic 2");
    sim_run_ms(sim, 500);
    assert_true(client_view(ada->client, &view));
    perception_filter(&view, &(ThingMemory){0});
    int told = 0;
    for (size_t i = 0; i < view.thing_count; i++) {
        told += view.things[i].look.kind == THING_MIMIC ? 1 + (view.things[i].id != near->id) : 0;
    }
    assert_int_equal(told, 1);
}

static const ViewGhost *staged_ghost(const SimClient *client) {
    assert_true(client_view(client->client, &view));
    for (size_t i = 0; i < view.ghost_count; i++) {
        if (view.ghosts[i].ghost.key == sim_game(client->sim)->staged_ghost) {
            view.ghosts[0] = view.ghosts[i];
            view.ghost_count = 1;
            return view.ghosts;
        }
    }
    fail_msg("the staged ghost is not in view");
    return view.ghosts;
}

SCENARIO(a_bot_waits_for_a_processions_beat_which_its_client_shows_ahead) {
    SimClient *ada = land(sim, "depth 2");
    order(ada, "meet procession 2");
    sim_run_ms(sim, 300);
    int waits = 0;
    int goes = 0;
    for (int i = 0; i < 52; i++, sim_run_ms(sim, 100)) {
        const ViewGhost *seen = staged_ghost(ada);
        assert_int_equal(seen->state.pose,
                         ghost_state_at(ghosts_state(sim_game(sim), &seen->ghost), view.terrain.tick).pose);
        bool waits_now = answers_waits_for_ghosts(&view, position_offset(view.body.position, seen->position));
        bool has_time =
            seen->state.pose == POSE_ASLEEP && ghost_progress(seen->state, view.terrain.tick) < FIXED_ONE / 2;
        assert_false(has_time && waits_now);
        assert_true(seen->state.pose != POSE_WINDING_UP || waits_now);
        waits += waits_now;
        goes += has_time;
    }
    assert_true(waits > 0 && goes > 0);
}

SCENARIO(only_a_shuttered_bot_waits_for_a_ghost_to_drift_clear) {
    SimClient *ada = land(sim, "depth 2");
    ada->controls.shutter = true;
    sim_run_ms(sim, 300);
    order(ada, "meet drifter 3");
    int waits = 0;
    for (int i = 0; i < 40; i++) {
        sim_run_ms(sim, 250);
        staged_ghost(ada);
        for (Angle way = 0; way < 64; way++) {
            Offset walk = offset_scale(offset_toward((Angle)(way * ANGLE_QUARTER / 16)), CELLS(3));
            view.body.is_shuttered = true;
            waits += answers_waits_for_ghosts(&view, walk);
            view.body.is_shuttered = false;
            assert_false(answers_waits_for_ghosts(&view, walk));
        }
    }
    assert_true(waits > 0);
}

static int end(void **state) {
    bot_destroy(bot);
    bot = NULL;
    return scenario_end(state);
}

#define STORY(name) cmocka_unit_test_setup_teardown(name, scenario_prepare, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORY(a_bot_dodges_arrows_that_strike_a_novice),
        STORY(a_bot_turns_from_a_nearer_hunter_to_silence_a_bellman),
        STORY(a_bot_shutters_its_torch_until_moths_settle),
        STORY(a_bot_tells_a_mimic_only_from_close_by),
        STORY(a_bot_waits_for_a_processions_beat_which_its_client_shows_ahead),
        STORY(only_a_shuttered_bot_waits_for_a_ghost_to_drift_clear),
    };
    scratch = bot_scratch_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bot_scratch_destroy(scratch);
    return failures;
}
