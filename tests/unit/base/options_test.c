#include "tests/support/permissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/base/sample_program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Problem problem;
static SampleOptions options;

static void load(const char *line) {
    if (!sample_load(&sample_program, line, &options, &problem)) {
        fail_msg("%s", problem.text);
    }
}

static const char *refusal(const char *line) {
    assert_false(sample_load(&sample_program, line, &options, &problem));
    return problem.text;
}

static const char *print_to(const char *path) {
    FILE *out = fopen(path, "w");
    options_print(&sample_program, &options, out);
    fclose(out);
    return scratch_read(path);
}

TEST(defaults_are_not_given) {
    load("--max-players 64");
    assert_int_equal(options.port, 24660);
    assert_string_equal(options.name, "Gloam");
    assert_true(options.sound && !options.is_public && options.density == 0.5);
    assert_true(options.max_players_given && !options.port_given && !options.seed_given);
}

TEST(every_type_is_read) {
    load("--port=0 host:1 --tick 5000000000 --seed 18446744073709551615 --density .125 --public --no-sound "
         "--behaviour Idle --expect a --expect=b=c --at -3,4294967295 --size 1920x1080");
    assert_int_equal(options.port, 0);
    assert_string_equal(options.address, "host:1");
    assert_int_equal(options.tick, 5000000000);
    assert_int_equal(options.seed, UINT64_MAX);
    assert_true(options.density == 0.125 && options.is_public && !options.sound);
    assert_int_equal(options.behaviour, 2);
    assert_int_equal(options.expect.count, 2);
    assert_string_equal(options.expect.items[1], "b=c");
    assert_true(options.at.x == -3 && options.at.y == UINT32_MAX);
    assert_true(options.size.width == 1920 && options.size.height == 1080);
    load("--density 0,25 --port 080 --seed 0x10");
    assert_true(options.density == 0.25 && options.port == 80 && options.seed == 16);
}

TEST(wrong_flags_name_the_cause) {
    const char *cases[][2] = {
        {"--port 70000", "--port must be a whole number from 0 to 65535, not \"70000\""},
        {"--port 12x", "whole number"},
        {"--port=", "whole number"},
        {"--tick 99999999999999999999", "whole number"},
        {"--port", "needs a value"},
        {"--name --public", "needs a value"},
        {"--prot 1", "did you mean --port?"},
        {"-port 1", "did you mean --port?"},
        {"--players=1", "did you mean --max-players?"},
        {"--no-port", "unknown option"},
        {"--no-sound=yes", "takes no value"},
        {"--public=maybe", "yes or no"},
        {"--seed -1", "whole number"},
        {"--seed 18446744073709551616", "whole number"},
        {"--density 1.01", "from 0 to 1"},
        {"--density nan", "from 0 to 1"},
        {"--density 1,000", "written like 0.5"},
        {"--behaviour pla", "play|roam|idle"},
        {"--at 3", "X,Y"},
        {"--size 0x10", "from 1 to 8192"},
        {"--name a\nb", "one line"},
        {"--password 01234567890123456789012345678901", "too long"},
        {"host mpa", "did you mean `sample-game map`?"},
        {"--config .", "folder"},
        {"--config absent", "cannot read absent"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal(cases[i][0]), cases[i][1]);
    }
}

TEST(a_list_takes_the_remaining_words) {
    static SampleMapOptions map;
    assert_true(sample_load(&sample_map, "say -5 --out - -- --loud", &map, &problem));
    assert_int_equal(map.words.count, 3);
    assert_string_equal(map.words.items[2], "--loud");
    assert_false(sample_load(&sample_map, "", &map, &problem));
    assert_contains(problem.text, "--out is missing");
}

TEST(flags_beat_variables_which_beat_the_file) {
    scratch_write("a.ini", "port=1\nmax-players=1\ntick=1\nexpect=a\nexpect=b");
    setenv("GLOAM_CONFIG", "a.ini", 1);
    setenv("GLOAM_PORT", "2", 1);
    setenv("GLOAM_MAX_PLAYERS", "2", 1);
    load("--port 3 --expect c");
    assert_true(options.port == 3 && options.max_players == 2 && options.tick == 1);
    assert_int_equal(options.expect.count, 1);
    setenv("GLOAM_PORT", "x", 1);
    assert_contains(refusal(""), "GLOAM_PORT must be");
    unsetenv("GLOAM_CONFIG");
    unsetenv("GLOAM_PORT");
    unsetenv("GLOAM_MAX_PLAYERS");
}

TEST(a_file_is_read_as_people_save_it) {
    scratch_write(
        "a.ini",
        "\ufeff[Server]\r\n  Max_Players = \"12\"\r\n  public=On\r\nport = 7 # lucky\r\nname = #1 a;b");
    load("--config a.ini");
    assert_true(options.max_players == 12 && options.is_public && options.port == 7);
    assert_string_equal(options.name, "#1 a;b");
}

TEST(a_mark_that_could_be_text_or_a_comment_must_be_quoted) {
    const char *ambiguous[] = {"password = hunter2  # for friends",
                               "password = a #b",
                               "password = a ;b",
                               "password = # none",
                               "password = \"a\" # not \"b\"",
                               "rules = /srv/r # big disk",
                               "name = Cellar # mine",
                               "name = Cellar #2 ; mine",
                               "name = Cellar\t#mine"};
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++) {
        scratch_write("a.ini", ambiguous[i]);
        assert_contains(refusal("--config a.ini"), "a.ini, line 1: ");
        assert_contains(problem.text, "quote the value");
        assert_null(strstr(problem.text, "hunter2"));
    }
    scratch_write("a.ini",
                  "name = Cellar #2\npassword = 'a # b' ; c\nrules = /r#1\nport = \"7\" # not \"8\"");
    load("--config a.ini");
    assert_string_equal(options.name, "Cellar #2");
    assert_string_equal(options.password, "a # b");
    assert_string_equal(options.rules, "/r#1");
    assert_int_equal(options.port, 7);
}

TEST(a_wrong_file_changes_nothing) {
    const char *cases[][2] = {
        {"port=1\nmax-palyers=2",
         "a.ini, line 2: unknown setting `max-palyers`; did you mean `max-players`?"},
        {"port=1\n[more]\nPort=1", "a.ini, line 3: `port` is given twice"},
        {"port=70000", "a.ini, line 1: port must be"},
        {"config=b.ini", "only on the command line"},
    };
    load("--port 5");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("a.ini", cases[i][0]);
        assert_contains(refusal("--config a.ini --port 6"), cases[i][1]);
        assert_int_equal(options.port, 5);
    }
}

TEST(paths_count_from_the_file) {
    assert_true(folder_create("etc", &problem));
    scratch_write("etc/rules.ini", "found");
    scratch_write("etc/a.ini", "rules = rules.ini");
    load("--config etc/a.ini");
    assert_string_equal(scratch_read(options.rules), "found");
}

static Path file_named_by_address(const void *values) {
    return path_of(((const SampleOptions *)values)->address);
}

TEST(the_usual_file_may_be_absent_but_not_out_of_reach) {
    Command client = sample_program;
    client.usual_file = file_named_by_address;
    scratch_write("a.ini", "port=9");
    assert_true(sample_load(&client, "a.ini", &options, &problem));
    assert_int_equal(options.port, 9);
    assert_string_equal(options.config, "a.ini");
    assert_true(sample_load(&client, "absent", &options, &problem));
    assert_string_equal(options.config, "");
    assert_false(sample_load(&client, ".", &options, &problem));
    assert_contains(problem.text, "cannot read");
    assert_int_equal(symlink("unmounted/a.ini", "link.ini"), 0);
    assert_false(sample_load(&client, "link.ini", &options, &problem));
}

TEST(printed_settings_read_back_without_secrets) {
    const char *names[] = {"", " a ", "\"q\"", "'a' # b", "“a”", "a ; b", "\"", "a\" # b", "# a", "a #2"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        load("--seed 0 --density 0.333333 --expect a --expect b --at -1,2 --rules r --password swordfish");
        assert_true(options_set(&sample_program, &options, "name", names[i], &problem));
        assert_true(options_set(&sample_program, &options, "rules", "/it's #1", &problem));
        assert_null(strstr(print_to("first.ini"), "swordfish"));
        load("--config first.ini --password other");
        assert_string_equal(options.name, names[i]);
        char *second = strdup(print_to("second.ini"));
        assert_string_equal(second, scratch_read("first.ini"));
        free(second);
    }
}

TEST(saving_changes_only_what_changed) {
    scratch_write("a.ini", "# Mine\r\nPort = 1\r\nname = Old\ntick = 3");
    load("--config a.ini --public --tick 4");
    static SampleOptions after;
    after = options;
    after.port = 2;
    after.density = 0.1 + 0.2;
    assert_true(options_save(&sample_program, &options, &after, "a.ini", &problem));
    assert_string_equal(scratch_read("a.ini"), "# Mine\r\nport = 2\nname = Old\ntick = 3\ndensity = 0.3\n");

    assert_true(options_save(&sample_program, &options, &after, "new/folder/a.ini", &problem));
    assert_contains(scratch_read("new/folder/a.ini"), "\nport = 2\n");

    scratch_write("a.ini", "prot = 1");
    assert_false(options_save(&sample_program, &options, &after, "a.ini", &problem));
    assert_string_equal(scratch_read("a.ini"), "prot = 1");
    after.port = -1;
    assert_false(options_save(&sample_program, &options, &after, "never.ini", &problem));
    assert_false(file_exists("never.ini"));
}

TEST(a_file_without_permission_is_not_saved_over) {
    permissions_enforce();
    assert_int_equal(mkdir("locked", 0700), 0);
    scratch_write("locked/a.ini", "port = 1\n");
    load("--config locked/a.ini");
    static SampleOptions after;
    after = options;
    after.port = 2;
    const struct {
        mode_t file, folder;
    } modes[] = {{0400, 0700}, {0200, 0700}, {0, 0700}, {0600, 0500}, {0600, 0}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        assert_true(chmod("locked/a.ini", modes[i].file) == 0 && chmod("locked", modes[i].folder) == 0);
        bool saved = options_save(&sample_program, &options, &after, "locked/a.ini", &problem);
        assert_true(chmod("locked", 0700) == 0 && chmod("locked/a.ini", 0600) == 0);
        assert_false(saved);
        assert_contains(problem.text, "locked/a.ini: Permission denied");
        assert_string_equal(scratch_read("locked/a.ini"), "port = 1\n");
    }
}

TEST(a_reload_takes_only_what_may_change) {
    static SampleOptions running;
    options_set_defaults(&sample_program, &running);
    load("--port 1 --max-players 2 --name B --seed 0 --tick 0");
    OptionChanges changes = options_reload(&sample_program, &running, &options);
    assert_string_equal(changes.applied, "max-players, name");
    assert_string_equal(changes.need_restart, "port, seed");
    assert_true(running.port == 24660 && running.max_players == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_not_given),
        cmocka_unit_test(every_type_is_read),
        cmocka_unit_test(wrong_flags_name_the_cause),
        cmocka_unit_test(a_list_takes_the_remaining_words),
        cmocka_unit_test(flags_beat_variables_which_beat_the_file),
        cmocka_unit_test(a_file_is_read_as_people_save_it),
        cmocka_unit_test(a_wrong_file_changes_nothing),
        cmocka_unit_test(paths_count_from_the_file),
        cmocka_unit_test(the_usual_file_may_be_absent_but_not_out_of_reach),
        cmocka_unit_test(a_mark_that_could_be_text_or_a_comment_must_be_quoted),
        cmocka_unit_test(printed_settings_read_back_without_secrets),
        cmocka_unit_test(saving_changes_only_what_changed),
        cmocka_unit_test(a_reload_takes_only_what_may_change),
        cmocka_unit_test_teardown(a_file_without_permission_is_not_saved_over, permissions_relax),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
