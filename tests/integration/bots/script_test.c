#include "tests/integration/bots/loopback.h"

#include <stdlib.h>
#include <string.h>

static Process *start_script(const char *address, const char *text) {
    scratch_write("play.script", text);
    return process_start(WORDS("gloam-bots", address, "--script", "play.script"));
}

TEST(scripts_run_against_a_real_server_from_outside_the_source_tree) {
    const char *examples = GLOAM_SOURCE_DIR "/examples";
    const char *old_script = GLOAM_SOURCE_DIR "/tests/integration/bots/from_0.1.0.script";
    assert_exits(process_start(WORDS("/bin/cp", "-r", examples, "my copy")), 0);
    setenv("GLOAM_BIN", GLOAM_BIN_DIR, 1);
    Process *old = process_start(WORDS("my copy/run", old_script));
    assert_exits(old, 0);
    assert_contains(process_output(old), "ada wait left from ben");
    Process *meeting = process_start(WORDS("my copy/run", "my copy/meeting.script"));
    Process *death = process_start(WORDS("my copy/run", "my copy/death.script"));
    Process *ban = process_start(WORDS("my copy/run", "my copy/ban.script"));
    assert_exits(meeting, 0);
    assert_exits(death, 0);
    assert_exits(ban, 0);
    assert_contains(process_output(ban), "mallory join refused banned");
}

TEST(an_ordinary_server_refuses_staging_and_cannot_be_restarted) {
    Loopback host = LOOPBACK("--seed", "1");
    Process *bots = start_script(host.address, "ada join\nstage ada health 5\n");
    assert_exits(bots, 1);
    assert_contains(process_errors(bots), "start it with --staging");
    bots = start_script(host.address, "server mode expedition\nada join\n");
    assert_exits(bots, 1);
    assert_contains(process_errors(bots), "start it with --mode expedition");
    bots = start_script(host.address, "ada join\nserver restart\n");
    assert_exits(bots, 2);
    assert_contains(process_errors(bots), "line 2: `server restart` needs --local");
}

TEST(a_folder_of_keys_keeps_a_hero_between_calls) {
    Loopback host = LOOPBACK("--staging");
    scratch_write("first", "stage peace\n../Ada join\nstage ../Ada depth 7\n");
    scratch_write("second", "../ada join\n../ada expect depth = 7 within 0\n");
    assert_exits(process_run(WORDS("gloam-bots", host.address, "--keys", "keys", "--script", "first")), 0);
    assert_exits(process_run(WORDS("gloam-bots", "--script", "second", host.address, "--keys", "keys")), 0);
    assert_contains(scratch_read("keys/%2E%2E%2Fada.key"), "gloam");
    assert_exits(process_run(WORDS("gloam-bots", host.address, "--script", "second")), 1);
}

TEST(a_real_link_can_be_cut_and_restored) {
    Loopback host = LOOPBACK("--staging");
    assert_exits(start_script(host.address,
                              "stage peace\nada join\nada link cut\n"
                              "ada expect connection = reconnecting within 60\nada link restore\n"
                              "ada expect connection = joined within 60\n"),
                 0);
}

TEST(a_server_that_is_still_starting_is_waited_for) {
    Loopback host = LOOPBACK("--seed", "1");
    scratch_write("join", "ada join\n");
    process_signal(host.server, SIGSTOP);
    Process *patient = process_start(WORDS("gloam-bots", host.address, "--wait", "60", "--script", "join"));
    Process *hasty = process_run(WORDS("gloam-bots", host.address, "--wait", "0.3", "--script", "join"));
    assert_exits(hasty, 1);
    assert_contains(process_errors(hasty), "no server answered within 0.3 s");
    process_signal(host.server, SIGCONT);
    assert_exits(patient, 0);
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
        PROGRAM_TEST(scripts_run_against_a_real_server_from_outside_the_source_tree),
        PROGRAM_TEST(an_ordinary_server_refuses_staging_and_cannot_be_restarted),
        PROGRAM_TEST(a_folder_of_keys_keeps_a_hero_between_calls),
        PROGRAM_TEST(a_real_link_can_be_cut_and_restored),
        PROGRAM_TEST(a_server_that_is_still_starting_is_waited_for),
        PROGRAM_TEST(the_line_that_was_not_met_is_named),
        PROGRAM_TEST(a_mistake_is_refused_before_anyone_joins),
        PROGRAM_TEST(a_refused_player_fails_its_line),
        PROGRAM_TEST(a_signal_leaves_the_script_unmet),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
