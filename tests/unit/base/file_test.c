#include "common/os/file.h"

#include "common/options/password_file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Problem problem;

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(replacing_is_private_and_keeps_links) {
    assert_true(folder_create("a/b c//d/", &problem));
    assert_true(folder_create("a/b c", &problem));
    assert_int_equal(mode_of("a/b c/d") & 0777, 0700);
    scratch_write("a/key", "old and long");
    assert_int_equal(symlink("a/key", "link"), 0);
    assert_true(file_replace("link", "new", 3, &problem));
    assert_string_equal(scratch_read("a/key"), "new");
    assert_int_equal(mode_of("a/key") & 0777, 0600);
    assert_true(S_ISLNK(mode_of("link")));
}

TEST(failures_name_the_path_and_the_cause) {
    scratch_write("five", "12345");
    assert_null(file_read("five", 4, NULL, &problem));
    assert_contains(problem.text, "five: it is larger");
    assert_null(file_read("/dev/zero", 10000, NULL, &problem));
    assert_null(file_read(".", 4, NULL, &problem));
    assert_contains(problem.text, "folder");
    assert_false(file_replace("absent/file", "", 0, &problem));
    assert_contains(problem.text, "absent/file: No such");
    assert_false(folder_create("five", &problem));
    assert_contains(problem.text, "a file has that name");
    assert_true(file_exists("five"));
    assert_false(file_exists("five/six"));
}

static bool add_length(void *total, const char *name) {
    *(size_t *)total += strlen(name);
    return true;
}

TEST(a_folder_is_listed_and_removed_without_following_links) {
    assert_true(folder_create("kept", &problem) && folder_create("doomed/inner", &problem));
    scratch_write("kept/file", "12345");
    assert_true(link_create("doomed/link", "../kept"));
    assert_string_equal(link_read("doomed/link").text, "../kept");
    assert_string_equal(link_read("kept").text, "");
    FileInfo linked = file_info("doomed/link/file");
    assert_true(linked.kind == FILE_REGULAR && linked.size == 5 && linked.is_own);
    assert_int_equal(linked.number, file_info("kept/file").number);
    assert_int_equal(file_create("kept/file"), NO_DESCRIPTOR);
    size_t total = 0;
    assert_true(folder_each("doomed", add_length, &total));
    assert_int_equal(total, strlen("inner") + strlen("link"));
    assert_true(folder_remove("doomed"));
    assert_int_equal(file_info("doomed").kind, FILE_ABSENT);
    assert_false(folder_each("doomed", add_length, &total));
    assert_string_equal(scratch_read("kept/file"), "12345");
}

TEST(a_lock_has_one_holder) {
    int first;
    int second;
    assert_int_equal(file_lock("lock", &first, &problem), LOCK_TAKEN);
    assert_int_equal(file_lock("lock", &second, &problem), LOCK_BUSY);
    file_unlock(first);
    assert_int_equal(file_lock("lock", &second, &problem), LOCK_TAKEN);
    file_unlock(second);
    assert_int_equal(file_lock("absent/lock", &first, &problem), LOCK_FAILED);
}

TEST(the_data_folder_follows_xdg) {
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_DATA_HOME", "/data/", 1);
    Path path = path_data_folder("gloam");
    assert_string_equal(path.text, "/data/gloam");
    setenv("XDG_DATA_HOME", "relative", 1);
    path = path_data_folder("gloam");
    assert_string_equal(path.text, "/home/ada/.local/share/gloam");
}

TEST(a_password_is_the_same_however_it_was_saved) {
    const char *forms[] = {"op en#é", "op en#é\n", "\ufeffop en#é\r\n", "\nop en#é \r\n\r\n", NULL};
    for (const char **form = forms; *form; form++) {
        char password[16];
        scratch_write("password", *form);
        assert_true(password_file_read("password", password, sizeof password, &problem));
        assert_string_equal(password, "op en#é");
    }
}

TEST(a_doubtful_password_is_refused_and_not_shown) {
    const char *cases[][2] = {
        {"\n", "empty"}, {"secret\nb", "one line"}, {"\xff\xfes", "UTF-16"}, {"secret-secret", "longer"}};
    for (size_t i = 0; i < 4; i++) {
        char password[12];
        scratch_write("password", cases[i][0]);
        assert_false(password_file_read("password", password, sizeof password, &problem));
        assert_contains(problem.text, cases[i][1]);
        assert_null(strstr(problem.text, "secret"));
    }
}

TEST(the_file_limit_rises_to_its_ceiling) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = 64;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
    assert_int_equal(descriptor_raise_limit(), limit.rlim_max);
    getrlimit(RLIMIT_NOFILE, &limit);
    assert_int_equal(limit.rlim_cur, limit.rlim_max);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replacing_is_private_and_keeps_links),
        cmocka_unit_test(failures_name_the_path_and_the_cause),
        cmocka_unit_test(a_folder_is_listed_and_removed_without_following_links),
        cmocka_unit_test(a_lock_has_one_holder),
        cmocka_unit_test(the_data_folder_follows_xdg),
        cmocka_unit_test(a_password_is_the_same_however_it_was_saved),
        cmocka_unit_test(a_doubtful_password_is_refused_and_not_shown),
        cmocka_unit_test(the_file_limit_rises_to_its_ceiling),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
