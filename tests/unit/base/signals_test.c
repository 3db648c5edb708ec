#include "common/os/signals.h"

#include "tests/support/test.h"

#include <signal.h>

TEST(signals_wait_for_the_main_loop) {
    Problem problem;
    Descriptor waiting[] = {NO_DESCRIPTOR, signals_open(&problem)};
    raise(SIGPIPE);
    assert_int_equal(descriptor_wait(waiting, 2, 0), 0);
    const int sent[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        raise(sent[i]);
        assert_int_equal(descriptor_wait(waiting, 2, NEVER), 1 << 1);
        assert_int_equal(signals_next(waiting[1]), sent[i] == SIGHUP ? SIGNAL_RELOAD : SIGNAL_STOP);
        assert_int_equal(signals_next(waiting[1]), SIGNAL_NONE);
    }
    signals_close(waiting[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signals_wait_for_the_main_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
