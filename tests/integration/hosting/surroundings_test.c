/* The server on machines that are set up in unusual ways. */
#include "common/os/file.h"
#include "tests/integration/hosting/hosting.h"
#include "tests/support/permissions.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>

TEST(unreadable_settings_stop_the_start_and_are_left_alone) {
    permissions_enforce();
    assert_int_equal(mkdir("shut", 0700), 0);
    scratch_write("shut/server.ini", "name = Cellar\n");
    assert_int_equal(chmod("shut/server.ini", 0), 0);
    Process *server = process_run(WORDS("gloam-server", ON_LOOPBACK, "--data-dir", "shut"));
    assert_exits(server, 2);
    assert_contains(process_errors(server), "cannot read shut/server.ini: Permission denied");
    assert_false(file_exists("shut/server.key"));
    assert_int_equal(chmod("shut/server.ini", 0600), 0);
    assert_string_equal(scratch_read("shut/server.ini"), "name = Cellar\n");
}

TEST(any_folder_name_holds_settings_a_save_and_a_backup) {
    const char *const folders[] = {"file:a?mode=ro#b", ":memory:", " 迷宫 'x' \"y\" %s%n $HOME;*\\ ",
                                   "not\xff\ntext"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Path folder = path_join(folders[i], "data");
        assert_true(folder_create(folder.text, &(Problem){""}));
        scratch_write(path_join(folder.text, "server.ini").text, "name = Cellar\n");
        Hosted server = HOST("--data-dir", folder.text, "--seed", "4711");
        assert_exits(ADMIN("--data-dir", folder.text, "backup", "copy"), 0);
        assert_int_equal(process_stop(server.process), 0);

        Path copy = path_join(folder.text, "backups/copy");
        HOST("--data-dir", folder.text);
        HOST("--data-dir", copy.text);
        assert_contains(process_output(ADMIN("--data-dir", folder.text, "status")), "name: Cellar\n");
        assert_contains(process_output(ADMIN("--data-dir", copy.text, "status")), "seed: 4711\n");
    }
}

#define WITH_COMMAS "/usr/bin/env", "-u", "LC_ALL", "LOCPATH=.", "LC_NUMERIC=commas"

TEST(a_locale_with_decimal_commas_changes_no_setting) {
    /* Few machines have such a locale installed. localedef warns of all that this one leaves out. */
    scratch_write("commas.txt",
                  "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    process_run(WORDS("/usr/bin/localedef", "--force", "--inputfile", "./commas.txt", "./commas"));
    if (strcmp(process_output(process_run(WORDS(WITH_COMMAS, "printf", "%.1f", "1"))), "1,0") != 0) {
        skip_because("localedef cannot make a locale here");
    }
    scratch_write("numbers.ini", "wall-density-x = 0.25\n");
    Process *check =
        process_run(WORDS(WITH_COMMAS, SERVER_PROGRAM, "--check-config", "--config", "numbers.ini"));
    assert_contains(process_output(check), "wall-density-x = 0.25\n");
}

/* A zone that is spelt out needs no zone files. This one is 13 hours and 45 minutes ahead. */
#define ABROAD "/usr/bin/env", "TZ=ODD-13:45"

TEST(times_are_in_utc_in_any_zone) {
    int64_t before = clock_unix_seconds();
    hosted_await(process_start(WORDS(ABROAD, SERVER_PROGRAM, ON_LOOPBACK, "--data-dir", "abroad")));
    assert_exits(ADMIN("--data-dir", "abroad", "ban", "10.1.1.1", "1h"), 0);
    const char *sanctions = process_output(ADMIN("--data-dir", "abroad", "--json", "rulings"));
    assert_contains(sanctions, "\"until\":");
    struct tm until = {0};
    assert_non_null(strptime(strstr(sanctions, "\"until\":"), "\"until\": \"%Y-%m-%dT%H:%M:%SZ", &until));
    assert_between(timegm(&until) - 3600, before, clock_unix_seconds());
}

static int teardown(void **state) {
    return permissions_relax(state) || hosting_teardown(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(unreadable_settings_stop_the_start_and_are_left_alone, teardown),
        HOSTING_TEST(any_folder_name_holds_settings_a_save_and_a_backup),
        HOSTING_TEST(a_locale_with_decimal_commas_changes_no_setting),
        HOSTING_TEST(times_are_in_utc_in_any_zone),
    };
    return cmocka_run_group_tests(tests, hosting_enter, scratch_leave);
}
