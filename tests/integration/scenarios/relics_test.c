/* Relics as a client meets them: predicted, seen, and chosen and played by bots. */
#include "client/bot/relic_choice.h"
#include "server/game/core/torch.h"
#include "tests/integration/scenarios/scenario.h"

static void order(SimClient *client, const char *text) {
    assert_int_equal(sim_stage(client, text, client->sim->now + 10 * SECOND, &(Problem){""}), RESULT_DONE);
    sim_run_ms(client->sim, 1000);
}

static SimClient *land_alone(Sim *sim, Impairment link) {
    sim->options.mode = MODE_EXPEDITION;
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada", .link = link);
    order(ada, "peace");
    order(ada, "depth 1");
    return ada;
}

SCENARIO(speed_light_and_the_pace_of_fire_are_predicted) {
    SimClient *ada = land_alone(sim, (Impairment){.lag_ms = 150});
    order(ada, "give felt-slippers");
    order(ada, "give plumb-line");
    order(ada, "give rams-horn");
    order(ada, "give silver-dish");
    ClientCounts before = sim_state(ada)->counts;
    Fixed fastest = 0;
    Random random = {1};
    for (int change = 0; change < 60; change++) {
        ada->controls = (Controls){.forward = random_percent(&random, 50) ? INPUT_STRIDE : 0,
                                   .turn = 200,
                                   .fire = true,
                                   .shutter = random_percent(&random, 50),
                                   .sprint = change > 40};
        sim_run_ms(sim, 400);
        fastest = change <= 40 ? MAX(fastest, offset_length(sim_view(ada)->body.velocity)) : fastest;
        assert_int_equal(sim_view(ada)->torch_reach, ada->controls.shutter ? 0 : CELLS(8));
    }
    ada->controls = (Controls){0};
    sim_run_ms(sim, 1000);
    assert_true(fastest > sim_player(ada)->game->rules->walking_speed * 6 / 5);
    assert_int_equal(sim_state(ada)->counts.corrections, before.corrections);
    assert_int_equal((uint8_t)(sim_state(ada)->counts.shots - before.shots), sim_player(ada)->shots);
    assert_int_equal(sim_view(ada)->torch_reach, torch_reach(sim_player(ada)->game, sim_player(ada)));
}

static const ViewEntity *find_seen(SimClient *client, ThingKind kind) {
    const View *view = sim_view(client);
    for (size_t i = 0; i < view->thing_count; i++) {
        if (view->things[i].look.kind == kind) {
            return &view->things[i];
        }
    }
    return NULL;
}

SCENARIO(a_mate_sees_a_blast_from_its_start_and_only_its_owner_is_told) {
    SimClient *ada = land_alone(sim, (Impairment){.lag_ms = 60});
    order(ada, "give powder-keg");
    SimClient *bob = JOIN(.name = "bob");
    sim_give_brain(ada, BEHAVIOUR_PLAY, 1);
    order(ada, "spawn stalker 3");
    AWAIT(find_seen(bob, THING_BLAST), 15000);
    assert_true(find_seen(bob, THING_BLAST)->pose_age < 3);
    sim_run_ms(sim, 1000);
    assert_null(find_seen(bob, THING_BLAST));
    assert_int_equal(ada->events[EVENT_RELIC], 1);
    assert_int_equal(bob->events[EVENT_RELIC], 0);
}

SCENARIO(a_bot_fights_shuttered_once_that_pays) {
    SimClient *ada = sim_give_brain(land_alone(sim, (Impairment){0}), BEHAVIOUR_PLAY, 1);
    for (int has_relic = 0; has_relic < 2; has_relic++) {
        Hero *hero = &sim_player(ada)->hero;
        hero->build = (Build){{has_relic ? THING_OWL_EYE : THING_NONE}};
        hero->health = 100;
        order(ada, "spawn guard 1");
        bool has_fought_shuttered = false;
        for (uint32_t kills = hero->kills, looks = 0; hero->kills == kills; looks++) {
            assert_true(looks < 2000);
            sim_run_ms(sim, 10);
            has_fought_shuttered |= hero->body.is_shuttered && hero->body.cooldown_ticks > 0;
        }
        assert_int_equal(has_fought_shuttered, has_relic);
    }
}

SCENARIO(asking_for_a_card_that_is_not_on_offer_changes_nothing) {
    SimClient *ada = land_alone(sim, (Impairment){0});
    order(ada, "camp 2");
    Hero before = sim_player(ada)->hero;
    for (size_t i = 0; i < OFFER_DEALT; i++) {
        client_request(ada->client, (Request){.kind = REQUEST_CHOOSE, .choice = before.dealt[i]});
    }
    client_request(ada->client, (Request){.kind = REQUEST_CHOOSE, .choice = THING_HOLE});
    sim_run_ms(sim, 1000);
    assert_true(build_add(&before.build, before.dealt[0]));
    assert_memory_equal(&sim_view(ada)->status.build, &before.build, sizeof(Build));
}

TEST(a_bot_takes_what_suits_its_build) {
    Status status = {.stats.weapon = THING_PISTOL};
    offer_add(&status.offer, THING_SUN_DISC, 0);
    offer_add(&status.offer, THING_OWL_EYE, 0);
    status.build = (Build){{THING_FELT_SLIPPERS, THING_BLACK_CANDLE}};
    assert_int_equal(relic_choice_pick(&status, THING_NONE, NULL), THING_OWL_EYE);
    assert_int_equal(relic_choice_pick(&status, THING_OWL_EYE, NULL), THING_SUN_DISC);
    status.build = (Build){{THING_SILVER_DISH, THING_BRIMSTONE}};
    assert_int_equal(relic_choice_pick(&status, THING_NONE, NULL), THING_SUN_DISC);
    Random random = {1};
    int discs = 0;
    for (int i = 0; i < 100; i++) {
        discs += relic_choice_pick(&status, THING_NONE, &random) == THING_SUN_DISC;
    }
    assert_between(discs, 35, 65);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(speed_light_and_the_pace_of_fire_are_predicted),
        PREPARED(a_mate_sees_a_blast_from_its_start_and_only_its_owner_is_told),
        PREPARED(a_bot_fights_shuttered_once_that_pays),
        PREPARED(asking_for_a_card_that_is_not_on_offer_changes_nothing),
        cmocka_unit_test(a_bot_takes_what_suits_its_build)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
