/* Each tier's rule, at that tier and at the one below it, through real clients on a bad link. */
#include "server/game/core/player.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/depth.h"
#include "tests/integration/scenarios/scenario.h"

#define JOURNEY(client) (sim_view(client)->status.journey)
#define LIFE(client) (sim_view(client)->status.life)
#define HERO(client) (sim_player(client)->hero)

static void start(Sim *sim, int tier, bool is_given) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim->options.tier = tier;
    sim->options.tier_given = is_given;
    sim_start_server(sim);
}

/* In a new game, which replaces any that is running. */
static SimClient *land(Sim *sim, int tier, const char *depth) {
    if (sim->server) {
        sim_stop_server(sim);
    }
    start(sim, tier, true);
    SimClient *ada = JOIN(.name = "ada", .link = BAD_LINK);
    must_stage(ada, depth);
    AWAIT(JOURNEY(ada).phase == JOURNEY_DEPTH, 2000);
    assert_int_equal(tier_row(JOURNEY(ada).tier)->number, tier);
    return ada;
}

static void wound(SimClient *client, int damage) {
    Player *player = sim_player(client);
    player->vitals.stage_end = 0;
    player_hurt(player->game, player, damage, THING_STALKER, player_position(player));
    sim_run_ms(client->sim, 1000);
}

static void go_down(SimClient *client) {
    Sim *sim = client->sim;
    camp_enter(sim_player(client)->game, sim_player(client));
    AWAIT(JOURNEY(client).phase == JOURNEY_CAMP, 2000);
}

static void lose(SimClient *client) {
    HERO(client).risen_stratum = UINT16_MAX;
    wound(client, HEALTH_MAX);
}

SCENARIO(at_mercy_a_lost_party_wakes_in_camp_until_it_has_won) {
    SimClient *ada = land(sim, -1, "depth 2");
    HERO(ada).score = 900;
    lose(ada);
    AWAIT(JOURNEY(ada).is_in_camp && LIFE(ada) == LIFE_ALIVE, 2000);
    assert_int_equal(JOURNEY(ada).depth, 2);
    assert_int_equal(sim_view(ada)->status.sheet.score, 450);
    must_stage(ada, "depth 13");
    HERO(ada).winning_score = 1;
    lose(ada);
    AWAIT(LIFE(ada) == LIFE_DEAD, 2000);

    ada = land(sim, 0, "depth 2");
    lose(ada);
    AWAIT(LIFE(ada) == LIFE_DEAD, 2000);
}

SCENARIO(at_beckoning_a_new_fire_calls_hunters) {
    for (int tier = 0; tier <= 1; tier++) {
        SimClient *ada = land(sim, tier, "depth 1");
        Game *game = sim_player(ada)->game;
        stage_place(ada, cell_centre(game->expedition.plan.fires[0].cell), 0);
        assert_int_equal(game->hunters.count, 0);
        ada->controls.use = true;
        AWAIT(JOURNEY(ada).fires_lit == 1, 3000);
        assert_int_equal(game->hunters.count > 0, tier == 1);
        for (size_t i = 0; i < game->hunters.count; i++) {
            assert_int_equal(((const Hunter *)game->hunters.items[i])->prey, sim_player(ada)->id);
        }
    }
}

SCENARIO(at_thirst_a_camp_gives_no_oil) {
    for (int tier = 1; tier <= 2; tier++) {
        SimClient *ada = land(sim, tier, "depth 1");
        HERO(ada).fuel_ticks = 600;
        go_down(ada);
        assert_int_equal(JOURNEY(ada).fuel_ticks,
                         tier == 2 ? 600 : mode_rules(MODE_EXPEDITION)->torch_fuel_ticks);
    }
}

SCENARIO(at_guttering_a_wound_snuffs_the_torch) {
    for (int tier = 2; tier <= 3; tier++) {
        SimClient *ada = land(sim, tier, "depth 1");
        wound(ada, 5);
        assert_int_equal(JOURNEY(ada).torch, tier == 3 ? TORCH_SNUFFED : TORCH_BURNING);
    }
}

SCENARIO(at_scars_falls_outlast_a_camp_and_nobody_rises) {
    for (int tier = 3; tier <= 4; tier++) {
        SimClient *ada = land(sim, tier, "depth 1");
        HERO(ada).falls = 2;
        go_down(ada);
        assert_int_equal(JOURNEY(ada).falls, tier == 4 ? 2 : 0);
        must_stage(ada, "depth 2");
        wound(ada, HEALTH_MAX);
        sim_run_ms(sim, 3000);
        assert_int_equal(LIFE(ada), tier == 4 ? LIFE_DEAD : LIFE_ALIVE);
    }
}

SCENARIO(at_hunger_the_open_gate_wakes_the_gloam) {
    for (int tier = 4; tier <= 5; tier++) {
        SimClient *ada = land(sim, tier, "depth 3");
        assert_true(JOURNEY(ada).is_gate_open && JOURNEY(ada).gloam_seconds > 120);
        stage_place(ada, cell_centre(sim_player(ada)->game->expedition.plan.doorstep), 0);
        sim_run_ms(sim, 1000);
        assert_int_equal(JOURNEY(ada).gloam_seconds <= 60, tier == 5);
    }
}

SCENARIO(a_run_keeps_its_tier_when_the_host_changes_it) {
    sim->memory = server_memory_create();
    SimClient *ada = land(sim, -1, "depth 2");
    sim_stop_server(sim);
    start(sim, 0, false);
    assert_int_equal(sim_game(sim)->settings.tier, TIER_MERCY);
    sim_stop_server(sim);
    start(sim, 4, true);
    AWAIT(sim_player(ada) != NULL, 20000);
    sim_run_ms(sim, 2000);
    assert_int_equal(JOURNEY(ada).tier, TIER_MERCY);
    assert_int_equal(JOURNEY(ada).depth, 2);
    HERO(ada).winning_score = 1;
    lose(ada);
    AWAIT(LIFE(ada) == LIFE_DEAD, 2000);
    client_request(ada->client, (Request){.kind = REQUEST_RESTART});
    AWAIT(LIFE(ada) == LIFE_ALIVE, 3000);
    assert_int_equal(JOURNEY(ada).tier, TIER_SCARS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(at_mercy_a_lost_party_wakes_in_camp_until_it_has_won),
        PREPARED(at_beckoning_a_new_fire_calls_hunters),
        PREPARED(at_thirst_a_camp_gives_no_oil),
        PREPARED(at_guttering_a_wound_snuffs_the_torch),
        PREPARED(at_scars_falls_outlast_a_camp_and_nobody_rises),
        PREPARED(at_hunger_the_open_gate_wakes_the_gloam),
        PREPARED(a_run_keeps_its_tier_when_the_host_changes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
