#include "common/os/signals.h"

#include "tests/support/test.h"

#include <poll.h>
#include <signal.h>

TEST(signals_wait_for_the_main_loop) {
    Problem problem;
    struct pollfd waiting = {.fd = signals_open(&problem), .events = POLLIN};
    raise(SIGPIPE);
    assert_int_equal(poll(&waiting, 1, 0), 0);
    const int sent[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        raise(sent[i]);
        assert_int_equal(poll(&waiting, 1, 0), 1);
        assert_int_equal(signals_next(waiting.fd), sent[i] == SIGHUP ? SIGNAL_RELOAD : SIGNAL_STOP);
        assert_int_equal(signals_next(waiting.fd), SIGNAL_NONE);
    }
    signals_close(waiting.fd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signals_wait_for_the_main_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
