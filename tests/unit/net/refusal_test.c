#include "common/net/transport_driver.h"
#include "tests/unit/net/rig.h"

#define STRANGER 0xc6336401U
#define OTHER_STRANGER 0xc6336402U

/* Shared by the tests, since each takes a tenth of a second to derive. */
static Password *right, *wrong;

static RigClient *call_from(Rig *rig, uint32_t ip, Password *password) {
    RigClient *caller = rig_add(rig, ip, (Impairment){0});
    caller->desc.password = password;
    rig_call(rig, caller);
    return caller;
}

static void assert_refused(const RigClient *caller, DisconnectReason disconnect_reason) {
    assert_string_equal(disconnect_reason_name(caller->at_client.disconnect_reason),
                        disconnect_reason_name(disconnect_reason));
    assert_false(caller->at_client.opened || caller->at_server.opened);
}

static void another_version_is_told_so(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    transport_pretend_version(ada->transport, PROTOCOL_VERSION + 1);
    rig_call(rig, ada);
    assert_refused(ada, DISCONNECT_OTHER_VERSION);
    assert_int_equal(listener_counts(rig->listener).disconnects[DISCONNECT_OTHER_VERSION], 1);
    assert_true(listener_is_idle(rig->listener));
}

static void a_server_with_another_key_never_learns_who_called(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    ada->desc.server = public_key_fingerprint(&ada->desc.key.public_key);
    rig_call(rig, ada);
    rig_run(rig, SECOND);
    assert_refused(ada, DISCONNECT_SERVER_KEY_CHANGED);
    assert_true(listener_is_idle(rig->listener));
    ada->desc.server = ada->server;
    rig_call(rig, ada);
    assert_true(ada->at_client.opened);
}

static void a_full_transport_says_so_until_someone_leaves(void **state) {
    Rig *rig = rig_listen(state, 2);
    RigClient *ada = rig_join(rig);
    rig_join(rig);
    RigClient *late = call_from(rig, RIG_LOOPBACK, NULL);
    assert_refused(late, DISCONNECT_FULL);
    assert_int_equal(listener_counts(rig->listener).disconnects[DISCONNECT_FULL], 1);
    connection_hang_up(ada->connection, rig->now);
    rig_call(rig, late);
    assert_true(late->at_client.opened);
}

static void each_of_the_owners_reasons_reaches_the_client(void **state) {
    Rig *rig = rig_listen(state, 2);
    for (DisconnectReason disconnect_reason = DISCONNECT_LEFT; disconnect_reason < DISCONNECT_COUNT;
         disconnect_reason++) {
        RigClient *ada = rig_join(rig);
        listener_close(rig->listener, ada->slot, disconnect_reason);
        rig_run(rig, SECOND / 10);
        assert_int_equal(ada->at_client.disconnect_reason, disconnect_reason);
        assert_non_null(disconnect_reason_name(disconnect_reason));
        assert_non_null(disconnect_reason_explanation(disconnect_reason));
    }
}

static void a_forged_disconnect_reason_is_only_a_lost_connection(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    RigClient *bob = rig_join(rig);
    transport_drop(rig->transport, ada->slot, DISCONNECT_BANNED);
    transport_drop(bob->transport, CLIENT_SLOT, DISCONNECT_LEFT);
    rig_run(rig, SECOND / 10);
    assert_int_equal(ada->at_client.disconnect_reason, DISCONNECT_SILENCE);
    assert_int_equal(bob->at_server.disconnect_reason, DISCONNECT_SILENCE);
}

static void the_owner_hears_how_the_password_went(void **state) {
    Rig *rig = rig_listen(state, 8);
    assert_int_equal(call_from(rig, RIG_LOOPBACK, wrong)->proof, PROOF_NOT_ASKED);
    listener_set_password(rig->listener, password_key_for(right, &rig->key.public_key));
    assert_int_equal(call_from(rig, RIG_LOOPBACK, right)->proof, PROOF_RIGHT);
    assert_int_equal(call_from(rig, RIG_LOOPBACK, wrong)->proof, PROOF_WRONG);
    assert_int_equal(call_from(rig, RIG_LOOPBACK, NULL)->proof, PROOF_MISSING);
    listener_set_password(rig->listener, NULL);
    assert_int_equal(call_from(rig, RIG_LOOPBACK, right)->proof, PROOF_NOT_ASKED);
}

static void guessing_is_limited_for_each_address_but_loopback(void **state) {
    Rig *rig = rig_listen(state, 32);
    listener_set_password(rig->listener, password_key_for(right, &rig->key.public_key));
    for (int i = 0; i < 5; i++) {
        assert_int_equal(call_from(rig, STRANGER, wrong)->proof, PROOF_WRONG);
        assert_int_equal(call_from(rig, RIG_LOOPBACK, wrong)->proof, PROOF_WRONG);
    }
    assert_refused(call_from(rig, STRANGER, wrong), DISCONNECT_TOO_MANY_ATTEMPTS);
    assert_refused(call_from(rig, STRANGER, right), DISCONNECT_TOO_MANY_ATTEMPTS);
    assert_int_equal(call_from(rig, STRANGER, NULL)->proof, PROOF_MISSING);
    assert_int_equal(call_from(rig, OTHER_STRANGER, right)->proof, PROOF_RIGHT);
    assert_int_equal(call_from(rig, RIG_LOOPBACK, wrong)->proof, PROOF_WRONG);
    rig_run(rig, 12 * SECOND);
    assert_int_equal(call_from(rig, STRANGER, right)->proof, PROOF_RIGHT);
}

static void one_address_gets_only_its_share_of_connections(void **state) {
    Rig *rig = rig_listen(state, 16);
    listener_set_connections_per_address(rig->listener, 2);
    RigClient *ada = call_from(rig, STRANGER, NULL);
    assert_true(call_from(rig, STRANGER, NULL)->at_client.opened);
    assert_refused(call_from(rig, STRANGER, NULL), DISCONNECT_TOO_MANY_FROM_ADDRESS);
    assert_true(call_from(rig, OTHER_STRANGER, NULL)->at_client.opened);
    for (int i = 0; i < 3; i++) {
        rig_join(rig);
    }
    /* Coming back is not one more, but piling up under one key is. */
    rig_call(rig, ada);
    assert_true(ada->at_client.opened);
    rig_call(rig, ada);
    assert_refused(ada, DISCONNECT_TOO_MANY_FROM_ADDRESS);
}

static void a_burst_is_borne_and_a_flood_is_not(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    for (int i = 0; i < 600; i++) {
        rig_send_up(ada, CHANNEL_FAST, 40);
    }
    for (int tick = 0; tick < 600; tick++) {
        rig_send_up(ada, CHANNEL_FAST, 40);
        rig_run(rig, RIG_TICK);
    }
    assert_int_equal(ada->at_server.messages[CHANNEL_FAST], 1200);
    for (int i = 0; i < 3000; i++) {
        rig_send_up(ada, CHANNEL_RELIABLE, 4);
        rig_run(rig, i % 20 == 0 ? RIG_TICK : 0);
    }
    assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_FLOODING);
    assert_int_equal(ada->at_client.disconnect_reason, DISCONNECT_FLOODING);
}

static void a_peer_that_never_reads_is_closed_when_its_backlog_fills(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    ada->is_frozen = true;
    while (ada->at_server.disconnect_reason == DISCONNECT_NONE && ada->sent_down[CHANNEL_RELIABLE] < 1000) {
        rig_send_down(rig, ada, CHANNEL_RELIABLE, MESSAGE_LIMIT);
        rig_serve(rig);
    }
    assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_TOO_SLOW);
    assert_between(ada->sent_down[CHANNEL_RELIABLE], 200, 240);
    assert_true(listener_is_idle(rig->listener));
}

static void a_peer_that_talks_but_never_reads_is_too_slow(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    ada->is_frozen = true;
    rig_send_down(rig, ada, CHANNEL_RELIABLE, 20);
    for (int second = 0; second < 45; second++) {
        rig_send_up(ada, CHANNEL_FAST, 20);
        connection_flush(ada->connection, rig->now);
        rig_run(rig, SECOND);
    }
    assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_TOO_SLOW);
}

/* Takes a slot, and stops after so many ticks of the handshake. */
static void stall(Rig *rig, uint32_t ip, int ticks) {
    RigClient *caller = rig_add(rig, ip, (Impairment){0});
    rig_dial(rig, caller);
    rig_serve(rig);
    rig_run(rig, ticks * RIG_TICK);
    caller->is_frozen = true;
}

static void unfinished_connections_give_way_and_expire(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *member = rig_join(rig);
    for (int i = 0; i < 12; i++) {
        stall(rig, RIG_LOOPBACK, rig->network ? 1 : 1 + i % 2); /* Only ENet spends a tick on a cookie. */
    }
    RigClient *newcomer = rig_join(rig);
    assert_true(listener_counts(rig->listener).disconnects[DISCONNECT_FULL] >= 10);
    assert_int_equal(member->at_server.disconnect_reason, DISCONNECT_NONE);
    connection_hang_up(member->connection, rig->now);
    connection_hang_up(newcomer->connection, rig->now);
    rig_run(rig, 9 * SECOND);
    assert_false(listener_is_idle(rig->listener));
    rig_run(rig, 2 * SECOND);
    assert_true(listener_is_idle(rig->listener));
}

static void a_stream_of_unfinished_connections_displaces_only_its_own(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *slow = rig_add(rig, OTHER_STRANGER, (Impairment){.lag_ms = 400});
    rig_dial(rig, slow);
    for (int i = 0; i < 100; i++) {
        stall(rig, STRANGER, 1);
    }
    assert_true(slow->at_client.opened);
    assert_int_equal(slow->at_client.disconnect_reason, DISCONNECT_NONE);
}

static void a_handshake_of_nonsense_is_refused(void **state) {
    Rig *rig = rig_listen(state, 4);
    static const size_t sizes[] = {16, 31, 32, 33, 98, MESSAGE_LIMIT};
    static const uint8_t zeroes[MESSAGE_LIMIT]; /* At 32 bytes, a degenerate key. */
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        RigClient *raw = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
        raw->is_frozen = true;
        transport_connect(raw->transport, address_list_of(raw->desc.address), rig->now);
        uint32_t code = 0;
        for (int tick = 0; tick < 10; tick++) {
            rig_run(rig, RIG_TICK);
            transport_receive(raw->transport, rig->now);
            for (TransportEvent event; transport_next(raw->transport, &event);) {
                code = event.code;
                transport_send(raw->transport, CLIENT_SLOT, CHANNEL_RELIABLE, zeroes, sizes[i]);
            }
            transport_flush(raw->transport, rig->now);
        }
        assert_int_equal(code, DISCONNECT_BAD_MESSAGE);
    }
    assert_true(listener_is_idle(rig->listener));
}

static void a_forged_fast_packet_is_dropped_and_a_reliable_one_closes(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    static const uint8_t forged[40] = {0};
    transport_send(ada->transport, CLIENT_SLOT, CHANNEL_FAST, forged, sizeof forged);
    rig_send_up(ada, CHANNEL_FAST, 20);
    rig_run(rig, RIG_TICK);
    assert_int_equal(ada->at_server.messages[CHANNEL_FAST], 1);
    assert_int_equal(listener_counts(rig->listener).dropped_messages, 1);
    transport_send(ada->transport, CLIENT_SLOT, CHANNEL_RELIABLE, forged, sizeof forged);
    rig_run(rig, SECOND / 10);
    assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_BAD_MESSAGE);
    assert_int_equal(ada->at_client.disconnect_reason, DISCONNECT_BAD_MESSAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(another_version_is_told_so),
        TEST_ON_BOTH(a_server_with_another_key_never_learns_who_called),
        TEST_ON_BOTH(a_full_transport_says_so_until_someone_leaves),
        TEST_ON_BOTH(each_of_the_owners_reasons_reaches_the_client),
        TEST_ON_BOTH(a_forged_disconnect_reason_is_only_a_lost_connection),
        TEST_ON_BOTH(the_owner_hears_how_the_password_went),
        SIMULATED_TEST(guessing_is_limited_for_each_address_but_loopback),
        SIMULATED_TEST(one_address_gets_only_its_share_of_connections),
        TEST_ON_BOTH(a_burst_is_borne_and_a_flood_is_not),
        TEST_ON_BOTH(a_peer_that_never_reads_is_closed_when_its_backlog_fills),
        TEST_ON_BOTH(a_peer_that_talks_but_never_reads_is_too_slow),
        TEST_ON_BOTH(unfinished_connections_give_way_and_expire),
        SIMULATED_TEST(a_stream_of_unfinished_connections_displaces_only_its_own),
        TEST_ON_BOTH(a_handshake_of_nonsense_is_refused),
        TEST_ON_BOTH(a_forged_fast_packet_is_dropped_and_a_reliable_one_closes),
    };
    right = password_create("lantern");
    wrong = password_create("lanterns");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    password_destroy(right);
    password_destroy(wrong);
    return failures;
}
