/* Staging, receipts, and a server that keeps its data in memory. */
#include "tests/unit/host/hosted.h"

#include <stdio.h>

static Receipt ask(SimClient *client, RequestKind kind, const char *text) {
    Sim *sim = client->sim;
    Request request = {.kind = kind};
    text_copy(kind == REQUEST_SAY ? request.chat : request.order, ORDER_SIZE, text);
    client->receipts_due++;
    client_request(client->client, request);
    AWAIT(client->receipts_due == 0, 2000);
    Receipt receipt = sim_message(client, MESSAGE_RECEIPT)->receipt;
    assert_int_equal(receipt.request, kind);
    assert_int_equal(receipt.refused, receipt.reason[0] != '\0');
    return receipt;
}

#define STAGE(client, order) ask(client, REQUEST_STAGE, order)
#define SAY(client, text) ask(client, REQUEST_SAY, text)

SCENARIO(an_ordinary_server_refuses_staging_even_from_its_owner) {
    SimClient *ada = JOIN(.name = "ada", .key = &sim->owner);
    assert_contains(STAGE(ada, "health 1").reason, "--staging");
    assert_false(sim_game(sim)->is_staged);
    assert_int_equal(sim_player(ada)->hero.health, 100);
    assert_contains(command(sim, "status"), "staging: off");
}

SCENARIO(orders_are_carried_out_or_explained_and_the_run_is_not_ranked) {
    sim->options.staging = true;
    sim_start_server(sim);
    SimClient *watcher = JOIN(.role = ROLE_SPECTATOR);
    assert_contains(command(sim, "status"), "staging: allowed");
    assert_false(STAGE(watcher, "peace").refused);
    assert_contains(STAGE(watcher, "health 5").reason, "living hero");
    SimClient *ada = JOIN(.name = "ada");
    assert_contains(STAGE(ada, "give sandwich").reason, "sandwich");
    for (int health = 99; health > 0; health--) {
        char order[ORDER_SIZE];
        snprintf(order, sizeof order, "health %d", health);
        assert_false(STAGE(ada, order).refused);
        assert_int_equal(sim_player(ada)->hero.health, health);
    }
    sim_player(ada)->hero.score = 5000;
    assert_false(STAGE(ada, "health 0").refused);
    AWAIT(sim_message(ada, MESSAGE_RUN_STORED), 2000);
    const ScoreTable *scores = &sim_message(ada, MESSAGE_RUN_STORED)->scores;
    assert_int_equal(scores->own.score, 5000);
    assert_int_equal(scores->own_rank, 0);
    assert_int_equal(scores->total, 0);
    assert_int_equal(scores->count, 0);
    assert_contains(command(sim, "status"), "staging: used");
}

SCENARIO(a_staged_world_and_hero_last_only_while_staging_is_on) {
    KeyPair key = key_pair_generate();
    sim->options.staging = true;
    start_in(sim, "staged");
    SimClient *ada = JOIN_STORED(.name = "ada", .key = &key);
    assert_false(STAGE(ada, "peace").refused || STAGE(ada, "depth 30").refused);
    for (int is_on = 1; is_on >= 0; is_on--) {
        sim_leave(ada);
        sim_stop_server(sim);
        sim->options.staging = is_on;
        sim_start_server(sim);
        ada = JOIN_STORED(.name = "ada", .key = &key);
        assert_int_equal(sim_game(sim)->round, is_on ? 1 : 2);
        assert_int_equal(sim_game(sim)->is_peaceful, is_on);
        assert_int_equal(sim_player(ada)->hero.is_staged, is_on);
        assert_int_equal(player_position(sim_player(ada)).depth, is_on ? 30 : 1);
    }
}

SCENARIO(a_dropped_line_of_chat_is_reported_to_its_speaker) {
    SimClient *ada = JOIN(.name = "ada");
    SimClient *bob = JOIN(.name = "bob");
    assert_false(SAY(ada, "hello").refused);
    assert_true(SAY(ada, "").refused);
    assert_contains(SAY(ada, "/stop").reason, "Only admins");
    command(sim, "mute ada 1h spam");
    assert_contains(SAY(ada, "hello").reason, "muted");

    sim_run_ms(sim, 5000);
    for (int i = 0; i < 50; i++) {
        client_request(bob->client, (Request){.kind = REQUEST_SAY, .chat = "spam"});
    }
    int receipts = 0;
    int delivered = 0;
    int heard = 0;
    bob->is_stalled = true;
    for (int frame = 0; frame < 60; frame++) {
        client_update(bob->client, sim->now, (Controls){0});
        for (ServerMessage message; client_next_message(bob->client, &message);) {
            receipts += message.kind == MESSAGE_RECEIPT;
            delivered += message.kind == MESSAGE_RECEIPT && !message.receipt.refused;
            heard += message.kind == MESSAGE_CHAT && message.chat.scope == CHAT_PARTY;
        }
        sim_run_ms(sim, 16);
    }
    assert_int_equal(receipts, 50);
    assert_int_equal(delivered, 5);
    assert_int_equal(heard, delivered);
}

static void start_in_memory(Sim *sim, ServerDesc *desc) {
    sim_start_server(sim);
    server_destroy(sim->server);
    desc->transport = sim->transport;
    sim->server = server_create(desc, &(Problem){""});
    assert_non_null(sim->server);
}

SCENARIO(memory_keeps_heroes_and_rulings_and_the_date_follows_the_given_clock) {
    KeyPair keys[] = {key_pair_generate(), key_pair_generate(), key_pair_generate()};
    ServerDesc desc = {.options = &sim->options,
                       .owner = &sim->owner.public_key,
                       .key = &keys[0],
                       .memory = server_memory_create(),
                       .date_at_zero = 86400};
    start_in_memory(sim, &desc);
    SimClient *ada = JOIN(.name = "ada", .key = &keys[1]);
    JOIN(.name = "eve", .key = &keys[2]);
    sim_player(ada)->hero.score = 77;
    assert_null(strstr(command(sim, "ban eve 1m"), "temporary"));
    command(sim, "new-round");
    sim_leave(ada);
    sim_stop_server(sim);

    start_in_memory(sim, &desc);
    assert_string_equal(server_fingerprint(sim->server).text,
                        public_key_fingerprint(&keys[0].public_key).text);
    assert_int_equal(sim_game(sim)->round, 2);
    assert_int_equal(sim_player(JOIN(.name = "ada", .key = &keys[1]))->hero.score, 77);
    assert_contains(command(sim, "rulings"), "1970-01-02T00:01:");
    assert_int_equal(sim_state(JOIN(.key = &keys[2]))->disconnect_reason, DISCONNECT_BANNED);
    sim_run_ms(sim, 61000);
    assert_int_equal(sim_state(JOIN(.key = &keys[2]))->phase, CLIENT_JOINED);
    sim_stop_server(sim);
    server_memory_destroy(desc.memory);
}

TEST(an_option_is_set_from_its_key_and_value) {
    ServerOptions options = server_default_options();
    Problem problem;
    assert_true(server_options_set(&options, "name=a=b", &problem) &&
                server_options_set(&options, "mode=classic", &problem));
    assert_string_equal(options.name, "a=b");
    assert_true(options.mode_given);
    assert_false(server_options_set(&options, "party-size", &problem));
    assert_contains(problem.text, "KEY=VALUE");
    assert_false(server_options_set(&options, "mode=chess", &problem));
    assert_contains(problem.text, "classic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUNNING(an_ordinary_server_refuses_staging_even_from_its_owner),
        PREPARED(orders_are_carried_out_or_explained_and_the_run_is_not_ranked),
        PREPARED(a_staged_world_and_hero_last_only_while_staging_is_on),
        RUNNING(a_dropped_line_of_chat_is_reported_to_its_speaker),
        PREPARED(memory_keeps_heroes_and_rulings_and_the_date_follows_the_given_clock),
        cmocka_unit_test(an_option_is_set_from_its_key_and_value),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
