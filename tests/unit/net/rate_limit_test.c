#include "common/net/rate_limit.h"
#include "tests/support/test.h"

static const Rate rate = {.burst = 3, .interval = SECOND};

TEST(a_token_bucket_refills_only_up_to_its_burst) {
    TokenBucket token_bucket = {0};
    int taken = 0;
    for (Micros now = 1000 * SECOND; now <= 1010 * SECOND; now += MILLISECOND) {
        taken += token_bucket_take(&token_bucket, rate, now);
    }
    assert_int_equal(taken, 3 + 10);
}

TEST(a_swarm_of_addresses_neither_frees_the_guilty_nor_blocks_the_innocent) {
    AddressLimiter *limiter = address_limiter_create();
    const Origin guilty = {.address.ip = ip_from_v4(0x0a000001)};
    for (int i = 0; i < 3; i++) {
        assert_true(address_limiter_take(limiter, guilty, rate, 0));
    }
    for (uint32_t i = 0; i < 100000; i++) {
        assert_true(
            address_limiter_take(limiter, (Origin){.address.ip = ip_from_v4(0x0a000002 + i)}, rate, 0));
    }
    assert_false(address_limiter_has(limiter, guilty, rate, 0));
    assert_true(address_limiter_has(limiter, guilty, rate, SECOND));
    address_limiter_destroy(limiter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_bucket_refills_only_up_to_its_burst),
        cmocka_unit_test(a_swarm_of_addresses_neither_frees_the_guilty_nor_blocks_the_innocent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
