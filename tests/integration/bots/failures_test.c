#include "tests/integration/bots/loopback.h"

#include <stdio.h>
#include <string.h>

#define assert_fails(status, message, ...)                                                                   \
    check_failure(process_run(WORDS("gloam-bots", __VA_ARGS__)), status, message)

static Process *check_failure(Process *bots, int status, const char *message) {
    assert_exits(bots, status);
    assert_contains(process_errors(bots), message);
    return bots;
}

/* This waits out the client's timeout, so it runs beside the other tests. */
static Loopback frozen;
static Process *unanswered;

TEST(wrong_usage_is_refused_before_connecting) {
    assert_fails(2, "HOST", "--count", "2");
    assert_fails(2, "--count", "127.0.0.1:9", "--count", "0");
    assert_fails(2, "IPv6", "[::1::2]:9");
    assert_fails(2, "no `joind`", "127.0.0.1:9", "--expect", "joind>1");
    assert_fails(2, "--script does not go with", "127.0.0.1:9", "--script", "any", "--count", "2");
}

TEST(a_failed_expectation_is_named) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = assert_fails(1, "expected joined>1, but it is 1", host.address, "--seconds", "0.1",
                                 "--expect", "joined>1", "--expect", "dropped=0");
    assert_null(strstr(process_errors(bots), "dropped"));
}

TEST(a_full_server_turns_some_away) {
    Loopback host = LOOPBACK("--max-players", "2");
    Process *bots =
        assert_fails(1, "1 did not join", host.address, "--count", "3", "--seconds", "0.1", "--json");
    assert_contains(process_errors(bots), "The server is full");
    assert_true(report_figure(bots, "joined") == 2);
}

TEST(a_refusal_names_its_cure) {
    scratch_write("right", "swordfish\n");
    scratch_write("wrong", "sardine\n");
    Loopback host = LOOPBACK("--password-file", "right");
    assert_fails(1, "--password-file", host.address, "--count", "100");
    assert_fails(1, "Wrong password", host.address, "--count", "100", "--password-file", "wrong");
    assert_fails(1, "absent", host.address, "--password-file", "absent");
    char invitation[100];
    snprintf(invitation, sizeof invitation, "gloam://%s/00000000000000000000000000", host.address);
    assert_fails(1, "key has changed", invitation);
}

TEST(losing_the_server_drops_the_bots) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = process_start(WORDS("gloam-bots", host.address, "--seconds", "0", "--watch", "--json"));
    process_await(bots, "bot1  health", PROCESS_TIMEOUT);
    assert_int_equal(process_stop(host.server), 0);
    process_signal(bots, SIGTERM);
    check_failure(bots, 1, "1 were dropped");
    assert_true(report_figure(bots, "dropped") == 1);
}

TEST(a_ban_is_told_with_its_reason) {
    Loopback host = loopback_await(
        process_start(WORDS("gloam-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", "bans")));
    Process *bots = process_start(WORDS("gloam-bots", host.address, "--seconds", "0", "--watch"));
    process_await(bots, "bot1  health", PROCESS_TIMEOUT);
    assert_exits(process_run(WORDS("gloam-admin", "--data-dir", "bans", "ban", "bot1", "1h", "griefing")), 0);
    check_failure(bots, 1, "Reason: griefing");
}

TEST(a_silent_server_is_named_with_its_port) {
    char port[32];
    snprintf(port, sizeof port, "UDP port %s", strchr(frozen.address, ':') + 1);
    check_failure(unanswered, 1, port);
    assert_contains(process_errors(unanswered), "forwarded");
}

static int start(void **state) {
    frozen = LOOPBACK("--seed", "1");
    process_signal(frozen.server, SIGSTOP);
    unanswered = process_start(WORDS("gloam-bots", frozen.address, "--count", "100"));
    return scratch_enter(state);
}

static int finish(void **state) {
    process_teardown(state);
    return scratch_leave(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_refused_before_connecting),
        cmocka_unit_test(a_failed_expectation_is_named),
        cmocka_unit_test(a_full_server_turns_some_away),
        cmocka_unit_test(a_refusal_names_its_cure),
        cmocka_unit_test(losing_the_server_drops_the_bots),
        cmocka_unit_test(a_ban_is_told_with_its_reason),
        cmocka_unit_test(a_silent_server_is_named_with_its_port),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
