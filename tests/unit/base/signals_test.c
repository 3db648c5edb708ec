#include "common/base/signals.h"

#include "tests/support/test.h"

#include <poll.h>
#include <signal.h>
#include <sys/resource.h>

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

TEST(the_file_limit_rises_to_its_ceiling) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = 64;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
    assert_int_equal(raise_open_file_limit(), limit.rlim_max);
    getrlimit(RLIMIT_NOFILE, &limit);
    assert_int_equal(limit.rlim_cur, limit.rlim_max);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signals_wait_for_the_main_loop),
        cmocka_unit_test(the_file_limit_rises_to_its_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
