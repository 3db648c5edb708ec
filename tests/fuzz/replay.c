/* Takes libFuzzer's place in an ordinary build, and gives a harness each file of a folder. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdlib.h>

static void every_kept_input_is_survived(void **state) {
    glob_t files;
    assert_int_equal(glob(path_join(*state, "*").text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        size_t size = 0;
        char *bytes = file_read(files.gl_pathv[i], 1 << 20, &size, &(Problem){0});
        assert_non_null(bytes);
        print_error("%s\n", files.gl_pathv[i]);
        fuzz_one((const uint8_t *)bytes, size);
        free(bytes);
    }
    globfree(&files);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(every_kept_input_is_survived, argv[1])};
    return argc == 2 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
