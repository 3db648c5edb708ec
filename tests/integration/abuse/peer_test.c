/* A connected peer that gives ENet work without ever completing a message. */
#include "common/base/bytes.h"
#include "common/crypto/noise.h"
#include "common/net/udp_host.h"
#include "tests/fuzz/loopback_pair.h"
#include "tests/support/test.h"

#define HEADER_SIZE 8

static LoopbackPair connected_pair(void) {
    LoopbackPair pair = loopback_pair_create();
    /* The clock has to move, or ENet would never resend what a pause of this process made it discard. */
    for (int turn = 0; turn < 400; turn++) {
        pair.now += 10 * MILLISECOND;
        loopback_pair_turn(&pair, (End)(turn % END_COUNT));
    }
    assert_int_equal(pair.ends[END_SERVER]->peer_slots[0].state, PEER_SLOT_SETTLED);
    return pair;
}

static void send_command(LoopbackPair *pair, uint8_t command, uint16_t number, bool is_signed) {
    uint8_t bytes[HEADER_SIZE + sizeof(ENetProtocolSendReliable) + TAG_SIZE] = {0};
    bool is_ping = command == ENET_PROTOCOL_COMMAND_PING;
    size_t size = is_ping ? HEADER_SIZE + sizeof(ENetProtocolPing) : sizeof bytes;
    store_u16(bytes, ENET_PROTOCOL_HEADER_FLAG_SENT_TIME);
    bytes[HEADER_SIZE] = command | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE;
    store_u16(bytes + HEADER_SIZE + 2, number);
    store_u16(bytes + HEADER_SIZE + 4, TAG_SIZE);
    loopback_pair_mend(pair, END_SERVER, bytes, size);
    bytes[4] ^= !is_signed;
    loopback_pair_send(pair, END_SERVER, bytes, size);
    loopback_pair_turn(pair, END_SERVER);
}

TEST(a_hoard_of_early_packets_ends_the_connection) {
    LoopbackPair pair = connected_pair();
    for (uint16_t i = 0; i < 300; i++) {
        send_command(&pair, ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 1000 + i, true);
        assert_true(i >= 256 || !listener_is_idle(pair.listener));
    }
    assert_true(listener_is_idle(pair.listener));
    assert_int_equal(listener_counts(pair.listener).disconnects[DISCONNECT_FLOODING], 1);
    loopback_pair_destroy(&pair);
}

TEST(a_peers_datagrams_are_limited_and_forgeries_do_not_count_against_it) {
    LoopbackPair pair = connected_pair();
    for (uint16_t i = 0; i < 2000; i++) {
        send_command(&pair, ENET_PROTOCOL_COMMAND_PING, i, false);
    }
    assert_int_equal(listener_counts(pair.listener).dropped_datagrams, 2000);
    for (uint16_t i = 0; i < 2000; i++) {
        send_command(&pair, ENET_PROTOCOL_COMMAND_PING, i, true);
    }
    assert_between((int64_t)listener_counts(pair.listener).dropped_datagrams - 2000, 500, 530);
    loopback_pair_destroy(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hoard_of_early_packets_ends_the_connection),
        cmocka_unit_test(a_peers_datagrams_are_limited_and_forgeries_do_not_count_against_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
