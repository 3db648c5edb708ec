#include "tests/integration/bots/loopback.h"

#include <stdlib.h>
#include <string.h>

static Process *start_script(const char *address, const char *text) {
    scratch_write("play.script", text);
    return process_start(WORDS("gloam-bots", address, "--script", "play.script"));
}

TEST(the_example_runs_outside_the_source_tree) {
    const char *examples = GLOAM_SOURCE_DIR "/examples";
    assert_exits(process_start(WORDS("/bin/cp", "-r", examples, "my copy")), 0);
    setenv("GLOAM_BIN", GLOAM_BIN_DIR, 1);
    Process *example = process_start(WORDS("my copy/run"));
    assert_exits(example, 0);
    assert_contains(process_output(example), "ada wait banish");
    assert_contains(process_output(example), "ada wait left from ben");
}

TEST(the_line_that_was_not_met_is_named) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots =
        start_script(host.address, "ada join\nada leave\nada join\nada say once\nada wait chat once\n"
                                   "ada wait chat once within 0.2\nada say never\n");
    assert_exits(bots, 1);
    assert_contains(process_output(bots), "ok 5: ");
    assert_contains(process_errors(bots),
                    "play.script, line 6: `ada wait chat once within 0.2`: not met within 0.2 s");
    assert_null(strstr(process_output(bots), "never"));
}

TEST(a_mistake_is_refused_before_anyone_joins) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = start_script(host.address, "quillon join\nquillon dance\n");
    assert_exits(bots, 2);
    assert_contains(process_errors(bots), "play.script, line 2: `dance` is no action");
    assert_int_equal(process_stop(host.server), 0);
    assert_null(strstr(process_output(host.server), "quillon"));
    assert_null(strstr(process_errors(host.server), "quillon"));
}

TEST(a_refused_player_fails_its_line) {
    Loopback host = LOOPBACK("--max-players", "1");
    Process *bots = start_script(host.address, "ada join\nben join\n");
    assert_exits(bots, 1);
    assert_contains(process_errors(bots), "line 2: `ben join`");
    assert_contains(process_errors(bots), "The server is full");
}

TEST(a_signal_leaves_the_script_unmet) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = start_script(host.address, "ada join\nsleep 600\n");
    process_await(bots, "ok 1: ada join", PROCESS_TIMEOUT);
    assert_int_equal(process_stop(bots), 1);
    assert_contains(process_errors(bots), "line 2: `sleep 600`: stopped by a signal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_example_runs_outside_the_source_tree),
        PROGRAM_TEST(the_line_that_was_not_met_is_named),
        PROGRAM_TEST(a_mistake_is_refused_before_anyone_joins),
        PROGRAM_TEST(a_refused_player_fails_its_line),
        PROGRAM_TEST(a_signal_leaves_the_script_unmet),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
