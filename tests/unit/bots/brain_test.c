#include "client/bot/bot.h"
#include "client/bot/steering.h"
#include "tests/integration/scenarios/scenario.h"

#include <stdlib.h>

#define BOTS_MAX 64

static BotScratch *scratch;
static Bot *bots[BOTS_MAX];
static size_t bot_count;

static void drive(SimClient *client, Micros now) {
    bot_update(client->desc.owner, now);
}

static SimClient *add_bot(Sim *sim, BotDesc desc) {
    SimClient *client = sim_connect(sim, &(SimClientDesc){.name = "bot", .driver = drive});
    desc.client = client->client;
    desc.scratch = scratch;
    desc.seed = bot_count;
    client->desc.owner = bots[bot_count++] = bot_create(&desc);
    AWAIT(sim_state(client)->phase == CLIENT_JOINED, 3000);
    return client;
}

static uint64_t count_of(const SimClient *client, EventKind kind) {
    return bot_counts(client->desc.owner)->events[kind];
}

static Position place_of(const SimClient *client) {
    return player_position(sim_player(client));
}

static Position room_middle(const Vault *vault, int room) {
    return cell_centre(vault_room_middle(&vault->layout, room));
}

/* So that only the scene that a test sets can end its story. */
static void keep_everyone_whole(Sim *sim) {
    for (size_t i = 0; i < sim_game(sim)->players.count; i++) {
        Player *player = sim_game(sim)->players.items[i];
        player->next_roamer = TICK_MAX;
        if (player_is_alive(player)) {
            hero_heal(&player->hero, CLASSIC, HEALTH_MAX);
        }
    }
}

TEST(steering_turn_at_a_limited_rate_and_walk_by_keys) {
    Steering steering = {0};
    Intent intent = {.look = ANGLE_HALF - 1, .walk = {0, FIXED_ONE}};
    Controls first = steering_move(&steering, &intent, SECOND / 30);
    assert_between(first.turn, 1, ANGLE_QUARTER / 4);
    assert_true(first.forward == 0 && first.strafe == INPUT_STRIDE);
    for (int i = 0; i < 30; i++) {
        steering_move(&steering, &intent, SECOND / 30);
    }
    assert_between(angle_turn(steering.heading, intent.look), -10, 10);
    assert_int_equal(steering_move(&steering, &intent, SECOND / 30).strafe, -INPUT_STRIDE);
}

SCENARIO(a_bot_loots_a_vault_and_descends) {
    sim->after_tick = keep_everyone_whole;
    SimClient *bot = add_bot(sim, (BotDesc){0});
    AWAIT(count_of(bot, EVENT_DESCENT) == 1, 300000);
    assert_true(count_of(bot, EVENT_CHEST) >= 1);
    assert_true(count_of(bot, EVENT_KILL) >= 3);
    AWAIT(bot_counts(bot->desc.owner)->deepest == 2, 1000);
}

SCENARIO(a_bot_searches_for_the_key_to_a_locked_way) {
    sim->after_tick = keep_everyone_whole;
    Vault *vault = stage_empty_vault(sim);
    int last = vault->layout.room_count - 1;
    for (int door = 0; door < vault->layout.passage_count; door++) {
        vault->doors.locked |= (uint64_t)(vault->layout.passages[door].to == last) << door;
    }
    vault->rooms[last - 1].item.kind = THING_KEY;
    SimClient *bot = add_bot(sim, (BotDesc){0});
    AWAIT(count_of(bot, EVENT_DESCENT) == 1, 300000);
    assert_int_equal(count_of(bot, EVENT_KEY), 1);
}

SCENARIO(a_bot_holds_fire_while_protected_and_then_banishes_a_ghost) {
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    Ghost ghost;
    stage_place(bot, stage_ghost_meeting(sim, 4000, CELLS(1.5), false, &ghost), 0);
    Tick protected_until = sim_player(bot)->vitals.stage_end = game_tick(sim_game(sim)) + TICKS_FROM_MS(2500);
    AWAIT(sim_state(bot)->counts.shots > 0, 5000);
    assert_true(game_tick(sim_game(sim)) >= protected_until);
    AWAIT(count_of(bot, EVENT_BANISH) == 1, 4000);
    assert_int_equal(sim_player(bot)->vitals.hurt.tick, 0);
}

static Hunter *loose_stalker(Sim *sim, const SimClient *prey, Cell cell) {
    Hunter *hunter = put_stalker(sim_game(sim), cell, 100, 10, CLASSIC->walking_speed * 2 / 3);
    hunter_wake(sim_game(sim), hunter, sim_player(prey));
    return hunter;
}

SCENARIO(a_bot_takes_a_moment_to_react_and_then_kills) {
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    Cell cell = stage_calm_corridor(sim, 4, 8);
    stage_place(bot, cell_centre(cell), 0);
    loose_stalker(sim, bot, cell_shift(cell, 4, 0));
    sim_run_ms(sim, 200);
    assert_int_equal(sim_state(bot)->counts.shots, 0);
    AWAIT(count_of(bot, EVENT_KILL) == 1, 5000);
}

SCENARIO(a_person_can_back_away_from_a_blow) {
    SimClient *ada = JOIN(.name = "ada", .link = {.lag_ms = 30});
    Cell cell = stage_calm_corridor(sim, 4, 8);
    stage_place(ada, cell_centre(cell_shift(cell, 2, 0)), 0);
    Hunter *hunter = loose_stalker(sim, ada, cell_shift(cell, 4, 0));
    AWAIT(sim_seen(ada, hunter->id) && sim_seen(ada, hunter->id)->look.pose == POSE_WINDING_UP, 3000);
    sim_run_ms(sim, 250);
    ada->controls.forward = -INPUT_STRIDE;
    AWAIT(hunter->look.pose == POSE_STRIKING, 1000);
    assert_int_equal(sim_player(ada)->vitals.hurt.tick, 0);
}

SCENARIO(an_idle_bot_stands_dies_and_restarts) {
    SimClient *bot = add_bot(sim, (BotDesc){.behaviour = BEHAVIOUR_IDLE});
    Position start = place_of(bot);
    AWAIT(count_of(bot, EVENT_DEATH) == 1, 600000);
    assert_true(position_equal(place_of(bot), start));
    assert_int_equal(sim_state(bot)->counts.shots, 0);
    AWAIT(count_of(bot, EVENT_RESTART) == 1, 5000);
}

SCENARIO(a_companion_follows_and_revives_its_person) {
    sim->after_tick = keep_everyone_whole;
    SimClient *other = JOIN(.name = "ben");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true, .leader = "ada"});
    SimClient *ada = JOIN(.name = "ada");
    assert_true(stage_walk_to(ada, vault_doorstep(&stage_empty_vault(sim)->layout)));
    AWAIT(position_within(place_of(bot), place_of(ada), CELLS(3)), 10000);
    assert_false(position_within(place_of(bot), place_of(other), CELLS(5)));
    stage_fell(ada);
    AWAIT(player_is_alive(sim_player(ada)), 8000);
}

SCENARIO(a_companion_clears_its_persons_line_of_sight) {
    sim->after_tick = keep_everyone_whole;
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    Cell cell = stage_calm_corridor(sim, 4, 8);
    for (int ahead = 0; ahead <= 3; ahead++) {
        stage_place(ada, cell_centre(cell), 0);
        stage_place(bot, cell_centre(cell_shift(cell, ahead, 0)), 0);
        sim_run_ms(sim, 2500);
        Offset apart = position_offset(place_of(ada), place_of(bot));
        assert_true(abs(angle_turn(0, offset_angle(apart))) > ANGLE_QUARTER / 3);
        assert_between(offset_length(apart), CELLS(0.1), CELLS(3));
    }
}

SCENARIO(a_companion_never_takes_the_way_down) {
    sim->after_tick = keep_everyone_whole;
    Vault *vault = stage_empty_vault(sim);
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bot = add_bot(sim, (BotDesc){.is_companion = true});
    int last = vault->layout.room_count - 1;
    Position hole = room_middle(vault, last);
    vault->rooms[last].revealed = true;
    /* Each time, the hole lies straight between the companion and the fallen person. */
    for (int turn = 0; turn < 16; turn++) {
        Offset across = offset_scale(offset_toward((Angle)(turn * ANGLE_QUARTER / 4)), CELLS(1.2));
        stage_place(ada, position_add(hole, across), 0);
        stage_place(bot, position_add(hole, offset_scale(across, -FIXED_ONE)), 0);
        sim_run_ms(sim, 200);
        stage_fell(ada);
        AWAIT(player_is_alive(sim_player(ada)), 10000);
        assert_int_equal(place_of(bot).depth, 1);
    }
}

static void check_workload(Sim *sim, BotBehaviour behaviour, size_t count, int64_t least_in_view) {
    for (size_t i = 0; i < count; i++) {
        add_bot(sim, (BotDesc){.behaviour = behaviour});
    }
    sim_run_ms(sim, 20000);
    ClientCounts sum = {0};
    size_t moving = 0;
    for (size_t i = 0; i < count; i++) {
        const SimClient *client = sim->clients.items[i];
        sum.snapshots_used += sim_state(client)->counts.snapshots_used;
        sum.players_in_view += sim_state(client)->counts.players_in_view;
        assert_true(sim_state(client)->counts.shots >= 40);
        moving += offset_length(sim_player(client)->hero.body.velocity) > CLASSIC->walking_speed / 3;
    }
    assert_between((int64_t)(sum.players_in_view / sum.snapshots_used), least_in_view, (int64_t)count);
    assert_true(moving >= count * 3 / 4);
}

SCENARIO(roaming_bots_move_and_fire_near_their_party) {
    check_workload(sim, BEHAVIOUR_ROAM, 16, 4);
}

SCENARIO(a_crowd_keeps_together) {
    sim->options.party_size = BOTS_MAX;
    sim_start_server(sim);
    check_workload(sim, BEHAVIOUR_CROWD, BOTS_MAX, 50);
}

static int finish(void **state) {
    while (bot_count > 0) {
        bot_destroy(bots[--bot_count]);
    }
    return scenario_end(state);
}

#define WITH_BOTS(name) cmocka_unit_test_setup_teardown(name, scenario_start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steering_turn_at_a_limited_rate_and_walk_by_keys),
        WITH_BOTS(a_bot_loots_a_vault_and_descends),
        WITH_BOTS(a_bot_searches_for_the_key_to_a_locked_way),
        WITH_BOTS(a_bot_holds_fire_while_protected_and_then_banishes_a_ghost),
        WITH_BOTS(a_bot_takes_a_moment_to_react_and_then_kills),
        WITH_BOTS(a_person_can_back_away_from_a_blow),
        WITH_BOTS(an_idle_bot_stands_dies_and_restarts),
        WITH_BOTS(a_companion_follows_and_revives_its_person),
        WITH_BOTS(a_companion_clears_its_persons_line_of_sight),
        WITH_BOTS(a_companion_never_takes_the_way_down),
        WITH_BOTS(roaming_bots_move_and_fire_near_their_party),
        cmocka_unit_test_setup_teardown(a_crowd_keeps_together, scenario_prepare, finish),
    };
    scratch = bot_scratch_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bot_scratch_destroy(scratch);
    return failures;
}
