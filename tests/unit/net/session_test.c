#include "common/base/hash.h"
#include "common/base/util.h"
#include "common/net/transport.h"
#include "tests/support/test.h"

static const Session first_end = {.sending_key = {{1}}, .receiving_key = {{2}}};
static const Session second_end = {.sending_key = {{2}}, .receiving_key = {{1}}};

typedef struct Packet {
    uint8_t bytes[PACKET_LIMIT + 1];
    size_t size;
} Packet;

static Packet seal(Session *session, Channel channel) {
    Packet packet = {0};
    packet.size = session_seal(session, channel, (const uint8_t *)"hello", 5, packet.bytes);
    return packet;
}

static bool opens(Session *session, Channel channel, Packet packet) {
    uint8_t message[MESSAGE_LIMIT];
    if (!session_open(session, channel, packet.bytes, &packet.size, message)) {
        return false;
    }
    assert_int_equal(packet.size, 5);
    assert_memory_equal(message, "hello", 5);
    return true;
}

TEST(only_the_intact_packet_opens_and_only_once) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        Session sender = first_end;
        Session receiver = second_end;
        Packet packet = seal(&sender, channel);
        for (size_t bit = 0; bit < 8 * packet.size; bit++) {
            Packet altered = packet;
            altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_false(opens(&receiver, channel, altered));
        }
        for (Packet resized = packet; resized.size++ < PACKET_LIMIT + 1;) {
            assert_false(opens(&receiver, channel, resized));
        }
        for (Packet cut = packet; cut.size-- > 0;) {
            assert_false(opens(&receiver, channel, cut));
        }
        assert_false(opens(&sender, channel, packet));
        assert_true(opens(&receiver, channel, packet));
        assert_false(opens(&receiver, channel, packet));
    }
}

TEST(counters_cross_every_boundary_unnoticed_in_any_order) {
    static const int powers[] = {15, 16, 31, 32, 48};
    Random random = {5};
    for (size_t i = 0; i < COUNT_OF(powers); i++) {
        Session sender = first_end;
        Session receiver = second_end;
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            sender.sent[channel] = receiver.expected[channel] = (UINT64_C(1) << powers[i]) - 30;
        }
        Packet packets[60];
        bool heard[COUNT_OF(packets)] = {0};
        for (size_t n = 0; n < COUNT_OF(packets); n++) {
            packets[n] = seal(&sender, CHANNEL_FAST);
            assert_true(opens(&receiver, CHANNEL_RELIABLE, seal(&sender, CHANNEL_RELIABLE)));
        }
        for (int attempt = 0; attempt < 300; attempt++) {
            uint32_t n = random_below(&random, COUNT_OF(packets));
            assert_int_equal(opens(&receiver, CHANNEL_FAST, packets[n]), !heard[n]);
            heard[n] = true;
        }
    }
}

TEST(a_long_gap_is_bridged_and_what_it_left_behind_is_refused) {
    Session sender = first_end;
    Session receiver = second_end;
    Packet old = seal(&sender, CHANNEL_FAST);
    for (int gap = 0; gap < 4; gap++) {
        sender.sent[CHANNEL_FAST] += 16383;
        assert_true(opens(&receiver, CHANNEL_FAST, seal(&sender, CHANNEL_FAST)));
        assert_false(opens(&receiver, CHANNEL_FAST, old));
    }
}

TEST(a_disconnect_reason_cannot_be_changed_or_sent_back) {
    uint32_t code = session_seal_reason(&first_end, DISCONNECT_SERVER_STOPPING);
    assert_int_equal(session_open_reason(&second_end, code), DISCONNECT_SERVER_STOPPING);
    assert_int_equal(session_open_reason(&first_end, code), DISCONNECT_NONE);
    for (int bit = 0; bit < 32; bit++) {
        assert_int_equal(session_open_reason(&second_end, code ^ 1U << bit), DISCONNECT_NONE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_intact_packet_opens_and_only_once),
        cmocka_unit_test(counters_cross_every_boundary_unnoticed_in_any_order),
        cmocka_unit_test(a_long_gap_is_bridged_and_what_it_left_behind_is_refused),
        cmocka_unit_test(a_disconnect_reason_cannot_be_changed_or_sent_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
