#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/base/sample_program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs the sample program, or bash, with its output in the files `out` and `err`. Returns its exit code. */
static int run(const char *const *words) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(creat("out", 0600), STDOUT_FILENO);
        dup2(creat("err", 0600), STDERR_FILENO);
        char *argv[8] = {0};
        int argc = 0;
        for (; words[argc]; argc++) {
            argv[argc] = strdup(words[argc]);
        }
        _exit(strcmp(words[0], "bash") == 0 ? execvp("bash", argv)
                                            : command_main(&sample_program, argc, argv));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

#define RUN(...) run((const char *const[]){__VA_ARGS__, NULL})

TEST(help_covers_options_and_subcommands) {
    assert_int_equal(RUN("sample", "--wrong", "--help"), 0);
    const char *help = scratch_read("out");
    assert_contains(help, "sample-game map [OPTIONS] --out FILE [WORD...]\n");
    assert_contains(help, "UDP port to listen on (0 to 65535; default: 24660)\n");
    assert_contains(help, "--[no-]sound");
    assert_int_equal(RUN("sample", "map", "-h"), 0);
    assert_contains(scratch_read("out"), "Where to write the map");
    assert_int_equal(RUN("sample", "map", "--version"), 0);
    assert_string_equal(scratch_read("out"), "sample-game " GLOAM_VERSION "\n");
}

TEST(a_subcommand_runs_with_its_own_table) {
    assert_int_equal(RUN("sample", "map", "--out", "/a.png", "north"), 0);
    assert_string_equal(scratch_read("out"), "out = /a.png\nwords = north\n");
}

TEST(wrong_usage_exits_with_2_and_a_safe_message) {
    assert_int_equal(RUN("sample", "map", "--\x1b[2J"), EXIT_USAGE);
    assert_string_equal(scratch_read("out"), "");
    assert_string_equal(scratch_read("err"),
                        "sample-game map: unknown option --\\u001b[2J\nSee `sample-game map --help`.\n");
}

TEST(the_man_page_keeps_text_as_text) {
    assert_int_equal(RUN("sample", "--print-man"), 0);
    const char *page = scratch_read("out");
    assert_contains(page, ".B \\&\\-\\-max\\-players N\n");
    assert_contains(page, "\n\\&.ini files");
    assert_contains(page, ".SS \\&sample\\-game map\n");
}

TEST(the_example_file_sets_nothing) {
    assert_int_equal(RUN("sample", "--print-example-config"), 0);
    assert_contains(scratch_read("out"), "\n#port = 24660\n");
    static SampleOptions options;
    Problem problem;
    assert_true(sample_load(&sample_program, "--config out", &options, &problem));
    assert_false(options.port_given);
}

TEST(bash_completes_flags_choices_commands_and_files) {
    assert_int_equal(RUN("sample", "--print-completion"), 0);
    assert_int_equal(rename("out", "completion"), 0);
    scratch_write("try", "source ./completion\n"
                         "try() { COMP_WORDS=(sample-game \"$@\"); COMP_CWORD=$#; _complete_sample-game; "
                         "echo \"${COMPREPLY[*]}\"; }\n"
                         "try --ma; try m; try --behaviour r; try --behaviour = i; try map --o; try map "
                         "--out comp; try --port ''\n");
    assert_int_equal(RUN("bash", "try"), 0);
    assert_string_equal(scratch_read("out"), "--max-players\nmap\nroam\nidle\n--out\ncompletion\n\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_covers_options_and_subcommands),
        cmocka_unit_test(a_subcommand_runs_with_its_own_table),
        cmocka_unit_test(wrong_usage_exits_with_2_and_a_safe_message),
        cmocka_unit_test(the_man_page_keeps_text_as_text),
        cmocka_unit_test(the_example_file_sets_nothing),
        cmocka_unit_test(bash_completes_flags_choices_commands_and_files),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
