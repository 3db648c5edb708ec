#include "common/net/pins.h"
#include "common/os/file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Path path = {"stored-file"};

static int remove_file(void **state) {
    (void)state;
    unlink(path.text);
    return 0;
}

static void put(const char *text, size_t size) {
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(text, 1, size, file), size);
    fclose(file);
}

static char *get(void) {
    char *text = file_read(path.text, 4096, NULL, &(Problem){0});
    assert_non_null(text);
    return text;
}

static void assert_holds(const char *expected, size_t size) {
    char *text = get();
    assert_int_equal(strlen(text), size);
    assert_memory_equal(text, expected, size);
    free(text);
}

TEST(a_key_is_made_once_kept_private_and_survives_an_editor) {
    KeyPair made;
    KeyPair read;
    Problem problem;
    assert_false(key_pair_read(path.text, &made, &problem));
    assert_true(key_pair_load(path.text, &made, &problem));
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    char *text = get();
    char edited[256];
    snprintf(edited, sizeof edited, "\xef\xbb\xbfgloam-key 1\r\n%.80s", strchr(text, '\n') + 1);
    free(text);
    put(edited, strlen(edited));
    assert_true(key_pair_load(path.text, &read, &problem));
    assert_memory_equal(&read, &made, sizeof made);
}

TEST(a_key_of_the_first_format_opens) {
    scratch_write(
        path.text,
        "gloam-key 1\n000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f630dcd2966c43366\n");
    KeyPair pair;
    assert_true(key_pair_read(path.text, &pair, &(Problem){0}));
    for (size_t i = 0; i < KEY_SIZE; i++) {
        assert_int_equal(pair.secret[i], i);
    }
}

TEST(a_damaged_key_is_refused_and_left_alone) {
    KeyPair pair;
    Problem problem;
    assert_true(key_pair_load(path.text, &pair, &problem));
    char *text = get();
    size_t size = strlen(text);
    for (size_t i = 0; i < size - 1; i++) {
        char kept = text[i];
        text[i] = kept == '7' ? '8' : '7';
        put(text, size);
        assert_false(key_pair_load(path.text, &pair, &problem));
        assert_contains(problem.text, path.text);
        assert_holds(text, size);
        text[i] = kept;
        put(text, i);
        assert_false(key_pair_load(path.text, &pair, &problem));
    }
    free(text);
    put("gloam-key 2\n", 12);
    assert_false(key_pair_load(path.text, &pair, &problem));
    assert_contains(problem.text, "newer release");
}

static Fingerprint pinned(const Way *way) {
    Fingerprint found;
    assert_true(pins_look_up(path.text, way, &found, &(Problem){0}));
    return found;
}

TEST(each_host_and_port_has_a_pin_of_its_own) {
    const Way home = {.host = "example.org", .port = 1};
    const Way next_door = {.host = "example.org", .port = 2};
    const Fingerprint first = public_key_fingerprint(&(PublicKey){{1}});
    const Fingerprint second = public_key_fingerprint(&(PublicKey){{2}});
    Problem problem;
    assert_string_equal(pinned(&home).text, "");
    assert_true(pins_replace(path.text, &home, first, &problem));
    assert_true(pins_replace(path.text, &home, first, &problem));
    assert_string_equal(pinned(&next_door).text, "");
    assert_true(pins_replace(path.text, &next_door, first, &problem));
    assert_string_equal(pinned(&home).text, first.text);
    assert_true(pins_replace(path.text, &home, second, &problem));
    assert_string_equal(pinned(&home).text, second.text);
    assert_string_equal(pinned(&next_door).text, first.text);
}

TEST(damaged_pins_are_refused_and_left_alone) {
    static const char text[] = "gloam-pins 1\r\n\r\ngloam://example.org:1/0123";
    const Way other = {.host = "example.net", .port = 1};
    Problem problem;
    put(text, strlen(text));
    assert_false(pins_look_up(path.text, &other, &(Fingerprint){0}, &problem));
    assert_contains(problem.text, "line 3");
    assert_false(pins_replace(path.text, &other, public_key_fingerprint(&(PublicKey){{1}}), &problem));
    assert_holds(text, strlen(text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_key_is_made_once_kept_private_and_survives_an_editor, remove_file),
        cmocka_unit_test_teardown(a_key_of_the_first_format_opens, remove_file),
        cmocka_unit_test_teardown(a_damaged_key_is_refused_and_left_alone, remove_file),
        cmocka_unit_test_teardown(each_host_and_port_has_a_pin_of_its_own, remove_file),
        cmocka_unit_test_teardown(damaged_pins_are_refused_and_left_alone, remove_file),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
