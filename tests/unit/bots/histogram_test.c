#include "client/kit/histogram.h"
#include "tests/support/test.h"

#include <math.h>

TEST(a_percentile_is_the_least_duration_that_its_share_does_not_exceed) {
    static Histogram histogram;
    assert_true(isnan(histogram_percentile_ms(&histogram, 50)));
    for (Micros milliseconds = 99; milliseconds >= 1; milliseconds--) {
        histogram_add(&histogram, milliseconds * MILLISECOND);
    }
    histogram_add(&histogram, 10 * HISTOGRAM_LONGEST);
    assert_true(histogram_percentile_ms(&histogram, 50) == 50);
    assert_true(histogram_percentile_ms(&histogram, 99) == 99);
    assert_true(histogram_percentile_ms(&histogram, 100) == 20000);
    assert_true(histogram_mean_ms(&histogram) == 2049.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_percentile_is_the_least_duration_that_its_share_does_not_exceed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
