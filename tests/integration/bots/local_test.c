/* gloam-bots --local: scripts, their reports, and load runs. */
#include "common/base/util.h"
#include "common/os/file.h"
#include "tests/integration/bots/loopback.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define LOCAL(...) process_run(WORDS("gloam-bots", "--local", "--server-option", "mode=classic", __VA_ARGS__))
#define EXAMPLE(name) (GLOAM_SOURCE_DIR "/examples/" name ".script")

static Process *run_script(const char *text) {
    scratch_write("play.script", text);
    return LOCAL("--seed", "3", "--script", "play.script");
}

static void assert_fails_with(const char *script, const char *message) {
    Process *bots = run_script(script);
    assert_exits(bots, 1);
    assert_contains(process_errors(bots), message);
}

static json_t *report_of(Process *bots) {
    json_t *report = json_loads(process_output(bots), 0, NULL);
    assert_non_null(report);
    return report;
}

TEST(the_examples_pass_in_any_maze) {
    static const char *const seeds[] = {"0", "1", "2", "20260101"};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        Process *bots =
            LOCAL("--seed", seeds[i], "--server-option", i % 2 ? "mode=classic" : "mode=expedition",
                  "--script", EXAMPLE("meeting"), EXAMPLE("death"), EXAMPLE("vault"), "--script",
                  EXAMPLE("restart"), EXAMPLE("ban"), EXAMPLE("ghost-hunt"), EXAMPLE("torch"));
        assert_exits(bots, 0);
        assert_contains(process_output(bots), "# 7 of 7 scripts passed");
    }
}

TEST(the_same_seed_gives_the_same_bytes) {
    Process *runs[3];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = LOCAL("--seed", i < 2 ? "5" : "6", "--count", "4", "--seconds", "60", "--loss-percent", "5",
                        "--lag-ms", "80", "--jitter-ms", "20", "--json");
        assert_exits(runs[i], 0);
    }
    assert_string_equal(process_output(runs[0]), process_output(runs[1]));
    assert_string_not_equal(process_output(runs[0]), process_output(runs[2]));
    const char *script =
        "ada join\nada play until kill\nadmin ban ada 1h\nserver restart\nadmin rulings\nadmin status\n";
    Process *first = run_script(script);
    assert_exits(first, 0);
    assert_string_equal(process_output(first), process_output(run_script(script)));
}

TEST(a_failure_explains_itself_and_can_be_repeated) {
    scratch_write("it's.script", "stage peace\nada join\nada say <b> & \"c\"\nstage ada health 40\n"
                                 "ada expect health > 50 within 1\n");
    Process *bots = LOCAL("--seed", "3", "--script", "it's.script", "--junit", "out/report.xml");
    assert_exits(bots, 1);
    static const char *const parts[] = {"it's.script, line 5: `ada expect health > 50 within 1`",
                                        "expected:   health > 50", "got:        health = 40",
                                        "chat from ada: <b> & \"c\"", "gloam-failures/it's.png"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(process_errors(bots), parts[i]);
    }
    assert_contains(scratch_read("gloam-failures/it's.png"), "PNG");
    assert_exits(process_run(WORDS("gloam-server", "verify", "gloam-failures/it's.rec")), 0);
    assert_contains(scratch_read("out/report.xml"), "tests=\"1\" failures=\"1\"");
    assert_contains(scratch_read("out/report.xml"), "&#60;b&#62; &#38; &#34;c&#34;");

    const char *label = strstr(process_errors(bots), "repeat:");
    assert_non_null(label);
    char command[1000];
    snprintf(command, sizeof command, "PATH='%s'; %s", GLOAM_BIN_DIR, label + strlen("repeat:"));
    Process *again = process_run(WORDS("/bin/sh", "-c", command));
    assert_string_equal(process_errors(again), process_errors(bots));
}

TEST(each_script_gets_a_fresh_server_and_a_verdict) {
    scratch_write("a", "ada join\nadmin ban ada\nada join\n");
    scratch_write("b", "ada join\n");
    Process *bots = LOCAL("--script", "a", "b", "--json");
    assert_exits(bots, 1);
    json_t *report = report_of(bots);
    const char *first, *second, *got;
    int line;
    assert_int_equal(json_unpack(report, "{s[{ss s{si ss}} {ss}]}", "scripts", "result", &first, "failure",
                                 "line", &line, "got", &got, "result", &second),
                     0);
    assert_string_equal(first, "failed");
    assert_int_equal(line, 3);
    assert_string_equal(got, "refused banned");
    assert_string_equal(second, "passed");
    json_decref(report);

    scratch_write("c", "ada dance\n");
    bots = LOCAL("--script", "b", "c", "--junit", "report.xml");
    assert_exits(bots, 2);
    assert_string_equal(process_output(bots), "");
    assert_contains(scratch_read("report.xml"), "errors=\"1\" skipped=\"1\"");
}

TEST(chat_is_ok_only_once_it_is_delivered) {
    assert_exits(run_script("stage peace\nada join\nben join\nada say 1\nada say 2\nada say 3\nada say 4\n"
                            "ada say 5\nada say 6\nada say seven\nben wait chat seven within 1\n"),
                 0);
    assert_fails_with("ada join\nadmin mute ada\nada say \"hush\" refused\nada say hello\n",
                      "line 4: `ada say hello`: the server dropped the line");
    assert_fails_with("ada join\nada say \"hi\" refused\n", "the server delivered the line");
}

TEST(no_line_passes_when_it_should_not) {
    assert_fails_with("ada join refused banned\n", "the server let the player in");
    assert_fails_with("ada join\nadmin ban ada\nada join refused full\n", "refused banned");
    assert_fails_with("ada join\nadmin kick nobody\n", "line 2: `admin kick nobody`: refused");
    assert_fails_with("ada join\nstage ada fuel 5\n", "burn no fuel");
    assert_fails_with("ada join\nada expect fuel = 0\n", "no fuel, as this mode has none");
    assert_fails_with("stage peace\nserver mode classic\n", "must come before");
    assert_fails_with("stage peace\nada join\nada expect sees stalker\n", "stalker in sight");
    assert_fails_with("stage peace\nada join\nstage ada spawn stalker 1\nada expect sees stalker\n"
                      "ada expect sees no stalker within 1\n",
                      "line 5");
    assert_fails_with("ada join\nben join\nstage ben depth 2\nsleep 1\nada expect sees ben\n",
                      "ben in sight");
    assert_fails_with("stage peace\nada join\nada link cut\nsleep 5\nada expect health = 100\n",
                      "is not connected");
    assert_fails_with("stage peace\nada join\nstage ada give chest\nsleep 1\nada play until chest within 1\n",
                      "line 5");
}

TEST(staging_places_players_and_things_and_peace_outlasts_a_restart) {
    assert_exits(
        run_script("stage peace\nada join\nstage ada at -7,12\nada expect x = -7 within 0\n"
                   "ada expect y = 12 within 0\nstage ada spawn chest 2\nada walk to chest\nada wait chest\n"
                   "stage ada spawn stalker 3\nada aim at stalker\nada fire 4\nada wait kill\n"
                   "stage ada health 90\nserver restart\nsleep 120\nada expect health >= 90 within 0\n"
                   "ada expect sees no hunter within 0\nada screenshot shots/ada.png\n"),
        0);
    assert_true(file_exists("shots/ada.png"));
}

TEST(a_load_run_ramps_up_and_reports_percentiles_and_runs) {
    Process *bots = LOCAL("--count", "5", "--ramp", "20", "--seconds", "200", "--lag-ms", "100",
                          "--behaviour", "idle", "--json");
    assert_exits(bots, 0);
    assert_between((int64_t)report_figure(bots, "join_seconds"), 20, 21);
    assert_between((int64_t)report_figure(bots, "join_p50_ms"), 200, 1000);
    assert_between((int64_t)report_figure(bots, "round_trip_p50_ms"), 90, 130);
    json_t *report = report_of(bots);
    json_t *runs = json_object_get(report, "runs");
    assert_true(json_array_size(runs) > 0);
    assert_int_equal(json_array_size(runs), (size_t)report_figure(bots, "deaths"));
    assert_true(report_figure(bots, "falls") > 0);
    int depth, won;
    double seconds;
    assert_int_equal(json_unpack(runs, "[{si sf sb}]", "depth", &depth, "seconds", &seconds, "won", &won), 0);
    assert_true(depth == 1 && seconds > 1 && seconds < 220 && !won);
    json_decref(report);
}

TEST(a_run_of_an_expedition_is_listed_once_for_its_party) {
    scratch_write("weaken", "server mode expedition\nbot1 join party p\nbot2 join party p\nstage bot1 depth "
                            "9\nstage bot1 health 1\nstage bot2 health 1\n");
    assert_exits(LOCAL("--server-option", "data-dir=data", "--keys", "keys", "--script", "weaken"), 0);
    Process *bots =
        LOCAL("--server-option", "mode=expedition", "--server-option", "data-dir=data", "--keys", "keys",
              "--party", "p", "--count", "2", "--behaviour", "idle", "--seconds", "600", "--json");
    assert_exits(bots, 0);
    json_t *report = report_of(bots);
    size_t runs = json_array_size(json_object_get(report, "runs"));
    assert_true(runs > 0);
    assert_int_equal(2 * runs, (size_t)report_figure(bots, "deaths"));
    json_decref(report);
}

TEST(options_that_do_not_go_together_are_refused) {
    assert_exits(LOCAL("127.0.0.1:9"), 2);
    assert_contains(process_errors(LOCAL("localhost", "--script", "any")), "not both");
    assert_exits(LOCAL("--server-option", "colour=red"), 2);
    assert_exits(LOCAL("--junit", "report.xml"), 2);
    assert_exits(LOCAL("--control", "--count", "2"), 2);
    assert_exits(process_run(WORDS("gloam-bots", "127.0.0.1:9", "--server-option", "seed=1")), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_examples_pass_in_any_maze),
        PROGRAM_TEST(the_same_seed_gives_the_same_bytes),
        PROGRAM_TEST(a_failure_explains_itself_and_can_be_repeated),
        PROGRAM_TEST(each_script_gets_a_fresh_server_and_a_verdict),
        PROGRAM_TEST(chat_is_ok_only_once_it_is_delivered),
        PROGRAM_TEST(no_line_passes_when_it_should_not),
        PROGRAM_TEST(staging_places_players_and_things_and_peace_outlasts_a_restart),
        PROGRAM_TEST(a_load_run_ramps_up_and_reports_percentiles_and_runs),
        PROGRAM_TEST(a_run_of_an_expedition_is_listed_once_for_its_party),
        PROGRAM_TEST(options_that_do_not_go_together_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
