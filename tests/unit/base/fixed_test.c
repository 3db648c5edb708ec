#include "common/base/fixed.h"

#include "common/base/hash.h"
#include "tests/support/test.h"

#include <math.h>

TEST(sines_are_right_to_the_last_bit) {
    for (int32_t angle = 0; angle < 65536; angle++) {
        double radians = angle * M_PI / ANGLE_HALF;
        assert_between(fixed_sin((Angle)angle) - lround(sin(radians) * FIXED_ONE), -1, 1);
        assert_between(fixed_cos((Angle)angle) - lround(cos(radians) * FIXED_ONE), -1, 1);
    }
    assert_int_equal(fixed_sin(ANGLE_QUARTER), FIXED_ONE);
    assert_int_equal(fixed_sin(ANGLE_HALF), 0);
}

TEST(directions_are_within_a_tenth_of_a_degree) {
    for (int32_t angle = 0; angle < 65536; angle++) {
        Angle found = fixed_atan2(fixed_sin((Angle)angle), fixed_cos((Angle)angle));
        assert_between(angle_turn((Angle)angle, found), -18, 18);
    }
    assert_int_equal(fixed_atan2(INT32_MIN, INT32_MIN), ANGLE_HALF + ANGLE_QUARTER / 2);
}

TEST(roots_round_down) {
    Random random = {3};
    for (int i = 0; i < 20000; i++) {
        int64_t root = (int64_t)(random_next(&random) >> (33 + i % 31));
        assert_int_equal(fixed_root(root * root), root);
        assert_int_equal(fixed_root(root * root + 2 * root), root);
    }
    assert_int_equal(fixed_root((INT64_C(1) << 62) - 1), INT32_MAX);
}

TEST(powers_of_two_are_within_two_parts_in_ten_thousand) {
    for (Fixed power = 0; power <= 14 * FIXED_ONE; power += 64) {
        double ratio = fixed_exp2(power) / (exp2((double)power / FIXED_ONE) * FIXED_ONE);
        assert_between(lround((ratio - 1) * 1e6), -200, 200);
    }
}

TEST(mirrored_inputs_give_mirrored_results) {
    assert_true(fixed_mul(-12345, 54321) == -fixed_mul(12345, 54321));
    assert_true(fixed_div(-12345, 54321) == -fixed_div(12345, 54321));
    assert_true(angle_turn(65530, 4) == 10 && angle_turn(4, 65530) == -10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_are_right_to_the_last_bit),
        cmocka_unit_test(directions_are_within_a_tenth_of_a_degree),
        cmocka_unit_test(roots_round_down),
        cmocka_unit_test(powers_of_two_are_within_two_parts_in_ten_thousand),
        cmocka_unit_test(mirrored_inputs_give_mirrored_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
