#include "common/base/hash.h"
#include "common/protocol/wire.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct WireSample {
    uint64_t wide, number;
    int64_t small, change;
    int8_t ranged;
    bool flag;
    char text[12];
} WireSample;

static size_t wire_sample(Wire wire, WireSample *sample) {
    WIRE_FLAG(&wire, sample->flag);
    WIRE_U64(&wire, sample->wide);
    sample->number = wire_number(&wire, sample->number, 2);
    sample->small = wire_signed(&wire, sample->small, 0);
    WIRE_CHANGE(&wire, sample->change, 1000, 5000);
    WIRE_RANGE(&wire, sample->ranged, -5, 5);
    WIRE_TEXT(&wire, sample->text);
    return wire_finish(&wire);
}

TEST(values_of_every_size_come_back) {
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        WireSample sent = {0};
        sent.wide = random_next(&random);
        sent.number = random_next(&random) >> random_between(&random, 8, 63);
        sent.small = (int64_t)random_next(&random) >> random_between(&random, 9, 63);
        sent.change = i % 2 ? 1000 : random_between(&random, 0, 5000);
        sent.ranged = (int8_t)random_between(&random, -5, 5);
        sent.flag = i % 3;
        memset(sent.text, 'a', (size_t)i % sizeof sent.text);
        uint8_t bytes[64];
        size_t size = wire_sample(wire_writer(bytes, sizeof bytes), &sent);
        WireSample got = {0};
        assert_int_equal(wire_sample(wire_reader(bytes, size), &got), size);
        assert_true(size > 0 && got.wide == sent.wide && got.number == sent.number &&
                    got.small == sent.small);
        assert_true(got.change == sent.change && got.ranged == sent.ranged && got.flag == sent.flag);
        assert_string_equal(got.text, sent.text);
    }
}

/* Other clients are written against these bits. */
TEST(the_layout_is_as_documented) {
    uint8_t bytes[4];
    Wire wire = wire_writer(bytes, sizeof bytes);
    wire_bits(&wire, 5, 3);
    wire_number(&wire, 9, 2);
    wire_signed(&wire, -2, 0);
    assert_int_equal(wire_finish(&wire), 2);
    /* Lowest bit first: 101, then 0 1 and 101, then 00 1 and 00. */
    assert_memory_equal(bytes, "\xb5\x04", 2);
}

TEST(a_value_out_of_range_fails_both_ways) {
    uint8_t bytes[64];
    assert_int_equal(wire_sample(wire_writer(bytes, sizeof bytes), &(WireSample){.ranged = 6}), 0);
    assert_int_equal(wire_sample(wire_writer(bytes, sizeof bytes), &(WireSample){.change = 5001}), 0);
    assert_int_equal(wire_sample(wire_writer(bytes, 8), &(WireSample){0}), 0);

    Wire wire = wire_reader((const uint8_t[]){0x0f}, 1);
    assert_int_equal(wire_range(&wire, 0, -5, 5), -5);
    assert_int_equal(wire_finish(&wire), 0);
}

TEST(an_endless_number_is_refused) {
    const uint8_t zeros[32] = {[31] = 1};
    Wire wire = wire_reader(zeros, sizeof zeros);
    assert_int_equal(wire_number(&wire, 0, 0), 0);
    assert_true(wire.failed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_of_every_size_come_back),
        cmocka_unit_test(the_layout_is_as_documented),
        cmocka_unit_test(a_value_out_of_range_fails_both_ways),
        cmocka_unit_test(an_endless_number_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
