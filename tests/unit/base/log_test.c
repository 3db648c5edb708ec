#include "common/os/log.h"

#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define AWKWARD "é\"%s\n\x1b[2J\xff"
#define ESCAPED "é\"%s\\n\\u001b[2J\\xff"

static const char *log_a_join(bool json) {
    int file = creat("log", 0600);
    Log *log = log_create(&(LogDesc){file, false, LEVEL_DETAIL});
    log_configure(log, json, LEVEL_INFO);
    log_event(log, LEVEL_DETAIL, "unwanted", NULL, "unwanted");
    log_event(log, LEVEL_INFO, "join", FIELDS(TEXT_FIELD("name", AWKWARD), NUMBER_FIELD("id", -7)),
              "%s joined", AWKWARD);
    log_destroy(log);
    close(file);
    return scratch_read("log");
}

TEST(a_plain_line_is_safe_and_in_utc) {
    setenv("TZ", "FAR-13", 1);
    time_t before = time(NULL);
    struct tm calendar = {0};
    const char *rest = strptime(log_a_join(false), "%Y-%m-%dT%H:%M:%SZ", &calendar);
    assert_non_null(rest);
    assert_string_equal(rest, " info    " ESCAPED " joined\n");
    assert_between(timegm(&calendar), before - 1, time(NULL) + 1);
}

TEST(a_json_line_holds_the_fields) {
    const char *text = log_a_join(true);
    assert_string_equal(strchr(text, '\n'), "\n");
    json_t *line = json_loads(text, 0, NULL);
    assert_non_null(line);
    assert_string_equal(json_string_value(json_object_get(line, "event")), "join");
    assert_string_equal(json_string_value(json_object_get(line, "name")), ESCAPED);
    assert_true(json_integer_value(json_object_get(line, "id")) == -7);
    json_decref(line);
}

enum { FLOOD_LINES = 3000 };

static Log *path_search(int ends[2]) {
    assert_int_equal(pipe(ends), 0);
    Log *log = log_create(&(LogDesc){.descriptor = ends[1]});
    for (int i = 0; i < FLOOD_LINES; i++) {
        log_event(log, LEVEL_INFO, "flood", NULL, "%500d", i);
    }
    return log;
}

TEST(every_line_is_written_or_counted) {
    int ends[2];
    Log *log = path_search(ends);
    FILE *reader = fdopen(ends[0], "r");
    long written = 0;
    long dropped = 0;
    char line[600];
    while (written + dropped < FLOOD_LINES && fgets(line, sizeof line, reader)) {
        const char *message = strstr(line, "dropped ");
        dropped += message ? strtol(message + strlen("dropped "), NULL, 10) : 0;
        written += !message;
    }
    assert_true(dropped > 0);
    assert_int_equal(written + dropped, FLOOD_LINES);
    log_destroy(log);
    fclose(reader);
    close(ends[1]);
}

TEST(a_stalled_reader_does_not_hold_up_the_end) {
    int ends[2];
    log_destroy(path_search(ends));
    char first[22] = "";
    assert_int_equal(read(ends[0], first, 21), 21);
    assert_contains(first, "Z ");
    close(ends[0]);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_line_is_safe_and_in_utc),
        cmocka_unit_test(a_json_line_holds_the_fields),
        cmocka_unit_test(every_line_is_written_or_counted),
        cmocka_unit_test(a_stalled_reader_does_not_hold_up_the_end),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
