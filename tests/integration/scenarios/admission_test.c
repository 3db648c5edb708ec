#include "common/net/transport_driver.h"
#include "tests/integration/scenarios/scenario.h"
#include "tests/support/scratch.h"

#include <string.h>

#define INTERNET 0xc6336407U

static DisconnectReason refusal(const SimClient *client) {
    assert_int_equal(sim_state(client)->phase, CLIENT_ENDED);
    return sim_state(client)->disconnect_reason;
}

static bool is_in(const SimClient *client) {
    return sim_state(client)->phase == CLIENT_JOINED && sim_player(client);
}

static Micros stay_frozen(Sim *sim) {
    return sim->now + SIM_FRAME;
}

SCENARIO(a_full_server_says_so_until_somebody_leaves) {
    sim->options.max_players = 1;
    sim_start_server(sim);
    SimClient *ada = JOIN(.name = "ada");
    assert_int_equal(refusal(JOIN(.name = "bob")), DISCONNECT_FULL);
    sim_leave(ada);
    assert_true(is_in(JOIN(.name = "bob")));
}

SCENARIO(one_address_cannot_fill_the_server_with_kept_places) {
    sim->options.max_players = 4;
    sim->options.per_address = 2;
    sim->options.is_public = true;
    sim_start_server(sim);
    for (int i = 0; i < 4; i++) {
        SimClient *mute = JOIN(.ip = INTERNET);
        assert_true(is_in(mute));
        mute->is_stalled = true;
        AWAIT(!sim_player(mute), 4000);
    }
    assert_true(is_in(JOIN(.name = "ada")));
    assert_true(is_in(JOIN(.name = "bob")));
    assert_int_equal(refusal(JOIN(.name = "cy")), DISCONNECT_FULL);
}

SCENARIO(after_a_freeze_a_full_server_takes_all_its_players_back) {
    enum { PLAYERS = 64 };
    sim->options.max_players = PLAYERS;
    sim_start_server(sim);
    SimClient *players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        players[i] = JOIN(.name = "ada");
    }
    sim->step_server = stay_frozen;
    sim_run_ms(sim, 5000);
    sim->step_server = NULL;
    sim_run_ms(sim, 1000);
    assert_int_equal(listener_counts(sim->server->listener).disconnects[DISCONNECT_FULL], 0);
    for (int i = 0; i < PLAYERS; i++) {
        assert_true(is_in(players[i]) && sim_state(players[i])->counts.resumptions == 1);
    }
}

static const char *status_told(Sim *sim) {
    SimClient *admin = JOIN(.role = ROLE_ADMIN, .key = &sim->owner);
    client_request(admin->client, (Request){.kind = REQUEST_COMMAND, .command.line = "status"});
    AWAIT(sim_message(admin, MESSAGE_REPLY), 500);
    return sim_message(admin, MESSAGE_REPLY)->reply.text;
}

SCENARIO(the_status_counts_kept_seats_for_as_long_as_they_are_kept) {
    SimClient *ada = JOIN(.name = "ada");
    ada->is_stalled = true;
    AWAIT(!sim_player(ada), 4000);
    assert_int_equal(sim->transport->status.kept_seats, 1);
    assert_contains(status_told(sim), "players: 0\nkept_seats: 1\n");
    sim_run_ms(sim, 90000);
    assert_contains(status_told(sim), "kept_seats: 0\n");
    assert_int_equal(sim->transport->status.kept_seats, 0);
}

SCENARIO(a_server_is_private_until_opened) {
    sim_start_server(sim);
    assert_int_equal(refusal(JOIN(.ip = INTERNET)), DISCONNECT_PRIVATE);
    assert_true(is_in(JOIN(.name = "on the LAN")));
    sim_stop_server(sim);
    sim->options.is_public = true;
    sim_start_server(sim);
    assert_true(is_in(JOIN(.ip = INTERNET)));
}

SCENARIO(a_password_opens_it_to_those_who_know) {
    scratch_write("password", "swordfish\r\n");
    strcpy(sim->options.password_file, "password");
    sim_start_server(sim);
    assert_int_equal(refusal(JOIN(.name = "none")), DISCONNECT_PASSWORD_NEEDED);
    assert_int_equal(refusal(JOIN(.password = "tuna")), DISCONNECT_WRONG_PASSWORD);
    assert_true(is_in(JOIN(.password = "swordfish", .ip = INTERNET)));
    assert_true(is_in(JOIN(.key = &sim->owner)));
}

SCENARIO(another_protocol_version_is_named) {
    transport_pretend_version(sim->transport, PROTOCOL_VERSION + 1);
    assert_int_equal(refusal(JOIN(.name = "ada")), DISCONNECT_OTHER_VERSION);
}

SCENARIO(a_changed_server_key_is_refused_even_when_reconnecting) {
    SimClient *ada = JOIN(.name = "ada");
    Fingerprint first = sim_state(ada)->server;
    sim_stop_server(sim);
    sim_start_server(sim);
    AWAIT(sim_state(ada)->phase == CLIENT_ENDED, 10000);
    assert_int_equal(refusal(ada), DISCONNECT_SERVER_KEY_CHANGED);
    assert_string_equal(sim_state(ada)->server.text, server_fingerprint(sim->server).text);
    assert_int_equal(refusal(JOIN(.server = first)), DISCONNECT_SERVER_KEY_CHANGED);
    assert_int_equal(sim->server->counts.joins, 0);
}

SCENARIO(nobody_answering_fails_within_ten_seconds) {
    Micros start = sim->now;
    assert_int_equal(refusal(JOIN(.name = "ada")), DISCONNECT_NO_ANSWER);
    assert_true(sim->now - start < 10 * SECOND);
}

SCENARIO(a_keys_newest_connection_wins_and_the_older_stays_out) {
    SimClient *older = JOIN(.name = "ada");
    sim_player(older)->hero.score = 77;
    SimClient *newer = JOIN(.name = "ada", .key = &older->key);
    sim_run_ms(sim, 4000);
    assert_int_equal(refusal(older), DISCONNECT_REPLACED);
    assert_string_equal(sim_state(newer)->welcome.name, "ada");
    assert_int_equal(sim_view(newer)->status.sheet.score, 77);
    assert_int_equal(sim_game(sim)->players.count, 1);
}

SCENARIO(only_an_admins_key_may_administer) {
    assert_int_equal(refusal(JOIN(.role = ROLE_ADMIN)), DISCONNECT_NOT_ADMIN);
    SimClient *ada = JOIN(.name = "ada");
    client_request(ada->client, (Request){.kind = REQUEST_COMMAND, .command.line = "new-round"});
    AWAIT(sim_state(ada)->phase == CLIENT_ENDED, 500);
    assert_int_equal(sim_game(sim)->round, 1);
    assert_int_equal(sim_state(JOIN(.role = ROLE_ADMIN, .key = &sim->owner))->phase, CLIENT_JOINED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PREPARED(a_full_server_says_so_until_somebody_leaves),
        PREPARED(one_address_cannot_fill_the_server_with_kept_places),
        PREPARED(after_a_freeze_a_full_server_takes_all_its_players_back),
        RUNNING(the_status_counts_kept_seats_for_as_long_as_they_are_kept),
        PREPARED(a_server_is_private_until_opened),
        PREPARED(a_password_opens_it_to_those_who_know),
        RUNNING(another_protocol_version_is_named),
        RUNNING(a_changed_server_key_is_refused_even_when_reconnecting),
        PREPARED(nobody_answering_fails_within_ten_seconds),
        RUNNING(a_keys_newest_connection_wins_and_the_older_stays_out),
        RUNNING(only_an_admins_key_may_administer),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
