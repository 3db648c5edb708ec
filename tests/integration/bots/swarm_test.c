#include "tests/integration/bots/loopback.h"

#include <string.h>

TEST(eight_bots_play_on_a_real_server) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots =
        process_start(WORDS("gloam-bots", host.address, "--count", "8", "--seconds", "1.5", "--name", "moth",
                            "--behaviour", "roam", "--json", "--expect", "joined=8"));
    assert_exits(bots, 0);
    process_await(host.server, "moth8", PROCESS_TIMEOUT);
    static const char *const positive[] = {"snapshots_per_s", "players_in_view", "alive_percent",
                                           "shots",           "deepest",         "bytes_down_per_s",
                                           "bytes_up_per_s",  "join_seconds"};
    for (size_t i = 0; i < sizeof positive / sizeof *positive; i++) {
        assert_true(report_figure(bots, positive[i]) > 0);
    }
    assert_true(report_figure(bots, "dropped") == 0);
    assert_true(report_figure(bots, "hits_forestalled") <= report_figure(bots, "hits_seen"));
    assert_int_equal(process_stop(host.server), 0);
}

TEST(bots_play_through_a_bad_link) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = process_start(WORDS("gloam-bots", host.address, "--count", "3", "--seconds", "1",
                                        "--lag-ms", "150", "--jitter-ms", "30", "--loss-percent", "5",
                                        "--duplicate-percent", "2", "--json"));
    assert_exits(bots, 0);
    assert_true(report_figure(bots, "joined") == 3);
    assert_true(report_figure(bots, "round_trip_ms") >= 90);
}

TEST(a_watched_run_shows_a_view_and_stops_on_a_signal) {
    scratch_write("password", "swordfish\r\n");
    Loopback host = LOOPBACK("--password-file", "password");
    Process *bots = process_start(
        WORDS("gloam-bots", host.address, "--seconds", "0", "--watch", "--password-file", "password"));
    process_await(bots, "bot1  health 100", PROCESS_TIMEOUT);
    process_signal(bots, SIGINT);
    assert_exits(bots, 0);
    const char *output = process_output(bots);
    assert_int_equal(strcspn(output, "\n"), 79);
    assert_null(strchr(output, '\033'));
    assert_contains(output, "corrections_percent");
    assert_string_equal(process_errors(bots), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(eight_bots_play_on_a_real_server),
        PROGRAM_TEST(bots_play_through_a_bad_link),
        PROGRAM_TEST(a_watched_run_shows_a_view_and_stops_on_a_signal),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
