#include "common/base/util.h"
#include "common/net/udp_transport.h"
#include "tests/unit/net/rig.h"

#include <fcntl.h>

static const Impairment poor = {.lag_ms = 150, .jitter_ms = 30, .loss_percent = 5, .duplicate_percent = 5};
static const Impairment awful = {.lag_ms = 400, .jitter_ms = 30, .loss_percent = 20};

static void play(Rig *rig, RigClient *caller, int packets) {
    for (int i = 0; i < packets; i++) {
        rig_send_up(caller, CHANNEL_FAST, 40);
        rig_send_down(rig, caller, CHANNEL_FAST, 80);
        rig_run(rig, 2 * RIG_TICK);
    }
}

static void the_largest_message_crosses_each_channel_both_ways(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    assert_string_equal(ada->server.text, public_key_fingerprint(&rig->key.public_key).text);
    assert_int_equal(ada->proof, PROOF_NOT_ASKED);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        rig_send_up(ada, channel, MESSAGE_LIMIT);
        rig_send_down(rig, ada, channel, MESSAGE_LIMIT);
        rig_run(rig, 2 * RIG_TICK);
        assert_int_equal(ada->at_server.messages[channel], 1);
        assert_int_equal(ada->at_client.messages[channel], 1);
        assert_int_equal(ada->at_client.last_size, MESSAGE_LIMIT);
    }
}

static void a_fast_message_costs_sixty_bytes_and_brings_no_other_traffic(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    rig_run(rig, SECOND);
    Traffic before = transport_traffic(ada->transport);
    connection_hang_up(rig_join(rig)->connection, rig->now);
    play(rig, ada, 150);
    Traffic after = transport_traffic(ada->transport);
    assert_int_equal(after.datagrams_out - before.datagrams_out, 150);
    assert_int_equal(after.bytes_out - before.bytes_out, 150 * (40 + 60));
    assert_int_equal(after.datagrams_in - before.datagrams_in, 150);
    assert_int_equal(after.bytes_in - before.bytes_in, 150 * (80 + 60));
}

static void a_real_link_can_be_cut_and_restored_while_it_is_open(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    udp_transport_impair(ada->transport, (Impairment){.loss_percent = 100});
    rig_send_up(ada, CHANNEL_RELIABLE, 10);
    rig_send_down(rig, ada, CHANNEL_RELIABLE, 10);
    rig_run(rig, SECOND);
    assert_int_equal(ada->at_server.messages[CHANNEL_RELIABLE] + ada->at_client.messages[CHANNEL_RELIABLE],
                     0);
    udp_transport_impair(ada->transport, (Impairment){0});
    rig_run(rig, SECOND);
    assert_int_equal(ada->at_server.messages[CHANNEL_RELIABLE], 1);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 1);
}

static void a_poor_link_loses_only_its_share_of_fast_messages(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, poor);
    rig_call(rig, ada);
    for (size_t i = 0; i < 200; i++) {
        rig_send_up(ada, CHANNEL_RELIABLE, 4 + 5 * i);
        rig_send_down(rig, ada, CHANNEL_RELIABLE, 4 + 5 * i);
        play(rig, ada, 5);
    }
    rig_run(rig, 3 * SECOND);
    assert_int_equal(ada->at_server.messages[CHANNEL_RELIABLE], 200);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 200);
    assert_between(ada->at_server.messages[CHANNEL_FAST], 915, 980);
    assert_between(ada->at_client.messages[CHANNEL_FAST], 915, 980);
}

static void half_of_the_lag_is_added_each_way(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){.lag_ms = 400});
    rig_call(rig, ada);
    rig_send_up(ada, CHANNEL_FAST, 4);
    rig_send_down(rig, ada, CHANNEL_FAST, 4);
    rig_run(rig, 190 * MILLISECOND);
    assert_int_equal(ada->at_server.messages[CHANNEL_FAST] + ada->at_client.messages[CHANNEL_FAST], 0);
    rig_run(rig, 50 * MILLISECOND);
    assert_int_equal(ada->at_server.messages[CHANNEL_FAST] + ada->at_client.messages[CHANNEL_FAST], 2);
}

static void everyone_gets_through_an_awful_link_and_stays(void **state) {
    Rig *rig = rig_listen(state, 48);
    for (int i = 0; i < 24; i++) {
        rig_dial(rig, rig_add(rig, RIG_LOOPBACK, awful));
    }
    rig_run(rig, 10 * SECOND);
    for (int second = 0; second < 15; second++) {
        for (size_t i = 0; i < rig->caller_count && second < 10; i++) {
            rig_send_down(rig, &rig->callers[i], CHANNEL_RELIABLE, 100);
        }
        rig_run(rig, SECOND);
    }
    for (size_t i = 0; i < rig->caller_count; i++) {
        assert_int_equal(rig->callers[i].at_client.disconnect_reason, DISCONNECT_NONE);
        assert_int_equal(rig->callers[i].at_client.messages[CHANNEL_RELIABLE], 10);
    }
}

static void a_crowd_is_let_in_a_few_at_a_time(void **state) {
    Rig *rig = rig_listen(state, 128);
    for (int i = 0; i < 128; i++) {
        rig_dial(rig, rig_add(rig, RIG_LOOPBACK, (Impairment){0}));
    }
    int joined = 0;
    for (int tick = 0; tick < 30; tick++) {
        rig_run(rig, RIG_TICK);
        int before = joined;
        joined = 0;
        for (size_t i = 0; i < rig->caller_count; i++) {
            joined += rig->callers[i].at_server.opened;
        }
        assert_between(joined - before, 0, 16);
    }
    assert_int_equal(joined, 128);
}

static void the_disconnect_reason_follows_what_was_queued(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, poor);
    rig_call(rig, ada);
    for (int i = 0; i < 40; i++) {
        rig_send_down(rig, ada, CHANNEL_RELIABLE, MESSAGE_LIMIT);
    }
    listener_close(rig->listener, ada->slot, DISCONNECT_KICKED);
    assert_false(listener_is_idle(rig->listener));
    rig_run(rig, 6 * SECOND);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 40);
    assert_int_equal(ada->at_client.disconnect_reason, DISCONNECT_KICKED);
    assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_NONE);
    assert_int_equal(listener_counts(rig->listener).disconnects[DISCONNECT_KICKED], 1);
    assert_true(listener_is_idle(rig->listener));
}

static void hanging_up_delivers_the_last_words(void **state) {
    Rig *rig = rig_listen(state, 4);
    for (uint32_t lag_ms = 0; lag_ms <= 100; lag_ms += 100) {
        RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){.lag_ms = lag_ms});
        rig_call(rig, ada);
        rig_send_up(ada, CHANNEL_RELIABLE, 20);
        connection_hang_up(ada->connection, rig->now);
        ada->is_frozen = true;
        rig_run(rig, SECOND / 10);
        assert_int_equal(ada->at_server.messages[CHANNEL_RELIABLE], 1);
        assert_int_equal(ada->at_server.disconnect_reason, DISCONNECT_LEFT);
        assert_true(listener_is_idle(rig->listener));
    }
}

static void dialling_again_starts_from_a_fresh_port(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    Address old_address = transport_address(ada->transport);
    int old_descriptor = transport_descriptor(ada->transport);
    Slot old_slot = ada->slot;
    rig_send_down(rig, ada, CHANNEL_RELIABLE, 20);
    rig_send_up(ada, CHANNEL_RELIABLE, 20);
    rig_call(rig, ada);
    play(rig, ada, 3);
    assert_int_not_equal(transport_address(ada->transport).port, old_address.port);
    assert_int_equal(fcntl(old_descriptor, F_GETFD), -1);
    assert_int_not_equal(ada->slot, old_slot);
    assert_int_equal(ada->at_client.messages[CHANNEL_FAST], 3);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 0);
}

static void a_quiet_connection_lasts_and_a_dead_one_does_not(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *quiet = rig_join(rig);
    RigClient *dead = rig_join(rig);
    dead->is_frozen = true;
    rig_run(rig, 50 * SECOND);
    assert_int_equal(dead->at_server.disconnect_reason, DISCONNECT_SILENCE);
    play(rig, quiet, 1);
    assert_int_equal(quiet->at_client.messages[CHANNEL_FAST], 1);
}

static void a_connection_that_wakes_only_at_its_deadline_still_resends(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_add(rig, RIG_LOOPBACK, (Impairment){0});
    assert_true(connection_deadline(ada->connection) == NEVER);
    rig_dial(rig, ada);
    Micros start = rig->now;
    ConnectionEvent event;
    int wakes = 0;
    do {
        assert_true(wakes++ < 100);
        rig->now = MAX(rig->now, connection_deadline(ada->connection));
        connection_receive(ada->connection, rig->now);
    } while (!connection_next(ada->connection, &event));
    assert_int_equal(event.disconnect_reason, DISCONNECT_NO_ANSWER);
    assert_int_equal(rig->now - start, 10 * SECOND);
    assert_between((int64_t)transport_traffic(ada->transport).datagrams_out, 10, 45);
    assert_true(connection_deadline(ada->connection) == NEVER);
}

static void a_cut_link_catches_up_and_a_moved_one_must_dial_again(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    sim_network_impair(ada->transport, (Impairment){.loss_percent = 100});
    rig_send_down(rig, ada, CHANNEL_RELIABLE, 20);
    play(rig, ada, 60);
    sim_network_impair(ada->transport, (Impairment){0});
    rig_run(rig, SECOND);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 1);
    sim_network_move(ada->transport, 0x0a000002);
    play(rig, ada, 10);
    assert_int_equal(ada->at_client.messages[CHANNEL_FAST] + ada->at_server.messages[CHANNEL_FAST], 0);
    rig_call(rig, ada);
    assert_true(ada->at_client.opened);
}

TEST(the_same_seed_gives_the_same_deliveries) {
    Heard heard[2];
    for (int run = 0; run < 2; run++) {
        void *fixture;
        rig_simulated(&fixture);
        Rig *rig = rig_listen(&fixture, 4);
        RigClient *ada = rig_add(rig, RIG_LOOPBACK, awful);
        rig_call(rig, ada);
        play(rig, ada, 300);
        heard[run] = ada->at_client;
        rig_destroy(&fixture);
    }
    assert_between(heard[0].messages[CHANNEL_FAST], 200, 270);
    assert_memory_equal(heard[0].fast_seen, heard[1].fast_seen, sizeof heard[0].fast_seen);
}

static void nobody_notices_sixteen_bit_numbers_wrapping(void **state) {
    Rig *rig = rig_listen(state, 4);
    RigClient *ada = rig_join(rig);
    while (ada->sent_down[CHANNEL_FAST] < 66000) {
        for (int i = 0; i < 100; i++) {
            rig_send_down(rig, ada, CHANNEL_FAST, 4);
            rig_send_down(rig, ada, CHANNEL_RELIABLE, 4);
        }
        rig_run(rig, RIG_TICK);
    }
    rig_run(rig, SECOND);
    assert_int_equal(ada->at_client.messages[CHANNEL_FAST], 66000);
    assert_int_equal(ada->at_client.messages[CHANNEL_RELIABLE], 66000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        REAL_TEST(a_real_link_can_be_cut_and_restored_while_it_is_open),
        TEST_ON_BOTH(the_largest_message_crosses_each_channel_both_ways),
        TEST_ON_BOTH(a_fast_message_costs_sixty_bytes_and_brings_no_other_traffic),
        TEST_ON_BOTH(a_poor_link_loses_only_its_share_of_fast_messages),
        TEST_ON_BOTH(half_of_the_lag_is_added_each_way),
        TEST_ON_BOTH(everyone_gets_through_an_awful_link_and_stays),
        TEST_ON_BOTH(a_crowd_is_let_in_a_few_at_a_time),
        TEST_ON_BOTH(the_disconnect_reason_follows_what_was_queued),
        TEST_ON_BOTH(hanging_up_delivers_the_last_words),
        TEST_ON_BOTH(dialling_again_starts_from_a_fresh_port),
        TEST_ON_BOTH(a_quiet_connection_lasts_and_a_dead_one_does_not),
        TEST_ON_BOTH(a_connection_that_wakes_only_at_its_deadline_still_resends),
        TEST_ON_BOTH(nobody_notices_sixteen_bit_numbers_wrapping),
        SIMULATED_TEST(a_cut_link_catches_up_and_a_moved_one_must_dial_again),
        cmocka_unit_test(the_same_seed_gives_the_same_deliveries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
