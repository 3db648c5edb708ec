/* gloam-bots --control. examples/test_control.py also drives it, one exchange at a time. */
#include "common/base/util.h"
#include "tests/integration/bots/loopback.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOCAL "--local --server-option mode=classic"

/* Returns the list of answers. Apostrophes in the requests stand for quotes. */
static json_t *exchange(const char *server, const char *requests) {
    char *text = strdup(requests);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    scratch_write("requests", text);
    free(text);
    const char *program = GLOAM_BIN_DIR "/gloam-bots";
    Process *bots = process_run(WORDS("/bin/sh", "-c", "\"$0\" $1 --control <requests", program, server));
    assert_exits(bots, 0);
    json_t *answers = json_array();
    for (const char *line = process_output(bots); *line; line = strchr(line, '\n') + 1) {
        assert_int_equal(json_array_append_new(answers, json_loadb(line, strcspn(line, "\n"), 0, NULL)), 0);
    }
    return answers;
}

static json_t *observed(const json_t *answers, size_t index, const char *field) {
    json_t *value = json_object_get(json_object_get(json_array_get(answers, index), "observation"), field);
    assert_non_null(value);
    return value;
}

static int64_t number(const json_t *answers, size_t index, const char *field) {
    return json_integer_value(observed(answers, index, field));
}

TEST(controls_are_held_and_a_step_is_that_many_ticks) {
    json_t *answers =
        exchange(LOCAL, "{'line': 'stage peace'}\n{'line': 'ada join'}\n{'line': 'ada aim east'}\n"
                        "{'step': 600, 'observe': 'ada'}\n"
                        "{'controls': {'ada': {'turn': 90, 'fire': true}}}\n"
                        "{'step': 600, 'observe': 'ada'}\n"
                        "{'controls': {'ada': {'fire': false}}, 'step': 10, 'observe': 'ada'}\n"
                        "{'step': 100, 'observe': 'ada'}");
    assert_between(number(answers, 5, "tick") - number(answers, 3, "tick"), 599, 601);
    assert_int_equal(number(answers, 3, "heading"), 0);
    assert_int_equal(number(answers, 5, "heading"), 90);
    assert_true(number(answers, 5, "shots") > 10);
    assert_int_equal(number(answers, 7, "shots"), number(answers, 6, "shots"));
    json_decref(answers);
}

TEST(an_event_is_told_once_and_text_stays_text) {
    json_t *answers = exchange(LOCAL, "{'line': 'ada join'}\r\n\r\n{'line': 'ada say é\\\\ \\'x\\''}\r\n"
                                      "{'observe': 'ada'}\r\n{'observe': 'ADA'}\r\n");
    const char *text;
    assert_int_equal(json_unpack(observed(answers, 2, "events"), "[{ss}!]", "text", &text), 0);
    assert_string_equal(text, "é\\ \"x\"");
    assert_int_equal(json_array_size(observed(answers, 3, "events")), 0);
    json_decref(answers);
}

TEST(bad_input_gets_an_error_and_the_kit_goes_on) {
    enum { LONG_LINE = 200000 };
    static const char *const rows[][2] = {
        {"nonsense\xff", "bad_request"},
        {"[1]", "bad_request"},
        {"{'stpe': 1}", "bad_request"},
        {"{'step': -1}", "bad_request"},
        {"{'step': 1.5}", "bad_request"},
        {"{'step': 60, 'observe': 'ben'}", "bad_request"},
        {"{'controls': {'ada': {'forward': 2}}}", "bad_request"},
        {"{'controls': {'ada': 1}}", "bad_request"},
        {"{'observe': 'ada', 'picture': {'width': 99999}}", "bad_request"},
        {"{'line': 'ada leave', 'step': 'x'}", "bad_request"},
        {"{'line': 'ada leave\\nben join'}", "bad_request"},
        {"{'line': 'ben join party'}", "bad_line"},
        {"{'line': 'ben fire'}", "bad_line"},
        {"{'line': 'ada expect depth = 2 within 0'}", "not_met"},
        {NULL, "bad_request"},
    };
    char *requests = allocate(LONG_LINE + 2000, 1);
    char *end = requests + snprintf(requests, 100, "{'line': 'ada join'}\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        end += rows[i][0] ? snprintf(end, 100, "%s\n", rows[i][0]) : 0;
    }
    snprintf((char *)memset(end, 'x', LONG_LINE) + LONG_LINE, 100, "\n{'id': 'last', 'observe': 'ada'}\n");
    json_t *answers = exchange(LOCAL, requests);
    assert_int_equal(json_array_size(answers), COUNT_OF(rows) + 2);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *kind;
        assert_int_equal(json_unpack(json_array_get(answers, i + 1), "{s{ss}}", "error", "kind", &kind), 0);
        assert_string_equal(kind, rows[i][1]);
    }
    json_t *last = json_array_get(answers, COUNT_OF(rows) + 1);
    assert_string_equal(json_string_value(json_object_get(last, "id")), "last");
    assert_true(
        json_equal(json_object_get(last, "seconds"), json_object_get(json_array_get(answers, 0), "seconds")));
    assert_string_equal(json_string_value(observed(answers, COUNT_OF(rows) + 1, "life")), "alive");
    json_decref(answers);
    free(requests);
}

TEST(a_real_server_is_controlled_the_same_way) {
    Loopback host = LOOPBACK("--staging");
    json_t *answers =
        exchange(host.address, "{'line': 'ada join'}\n{'line': 'stage ada depth 9'}\n"
                               "{'step': 6, 'observe': 'ada', 'picture': {'width': 4, 'height': 2, "
                               "'format': 'rgb'}}\n");
    assert_int_equal(number(answers, 2, "depth"), 9);
    assert_int_equal(json_string_length(json_object_get(observed(answers, 2, "picture"), "base64")),
                     4 * 2 * 4);
    json_decref(answers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(controls_are_held_and_a_step_is_that_many_ticks),
        PROGRAM_TEST(an_event_is_told_once_and_text_stays_text),
        PROGRAM_TEST(bad_input_gets_an_error_and_the_kit_goes_on),
        PROGRAM_TEST(a_real_server_is_controlled_the_same_way),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
