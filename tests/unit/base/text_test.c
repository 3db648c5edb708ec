#include "common/base/text.h"

#include "common/base/hash.h"
#include "common/base/util.h"
#include "tests/support/test.h"

#include <string.h>

/* As bytes, because compilers refuse an unpaired one in a literal. */
static const char right_to_left_override[] = {'a', '\xe2', '\x80', '\xae', 'b', '\0'};

static void expect_clean(const char *typed, const char *expected) {
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, typed);
    assert_string_equal(clean, expected);
}

TEST(names_in_any_script_are_kept) {
    const char *names[] = {"Zoë", "Владимир", "迷路", "محمد", "हिन्दी", "น้ำ", "한글", "%s '\"; --", "👻"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_clean(names[i], names[i]);
    }
}

TEST(tricks_are_removed) {
    expect_clean("  a \t\r\n b\u00a0\u3000c ", "a b c");
    expect_clean("a\x1b[2J\u200b\ufeffb", "a[2Jb");
    expect_clean(right_to_left_override, "ab");
    expect_clean("\u3164\u2800\u200d", "");
    expect_clean("e\u200b\u0301", "é");
    expect_clean("\u0301x\u0300\u0300\u0300\u0300\u0300\u0300", "x\u0300\u0300\u0300");
    expect_clean("a\xff", "a\ufffd");
}

static void expect_chat(const char *typed, const char *expected) {
    char clean[CHAT_SIZE];
    text_clean_chat(clean, sizeof clean, typed);
    assert_string_equal(clean, expected);
}

TEST(chat_keeps_the_joiners_that_words_need_and_names_do_not) {
    const char *lines[] = {"می\u200cخواهم", "क्\u200dष", "👩🏽\u200d🚀", "❤\ufe0f\u200d🔥", "☺\ufe0e"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        expect_chat(lines[i], lines[i]);
    }
    expect_clean(lines[0], "میخواهم");
    expect_clean(lines[3], "❤🔥");
    expect_chat("\u200dA\u200cd\ufe0fa \u200d1\u200d2", "Ada 12");
    expect_chat("ب\u200c\u200c\u200d\u200bب❤\ufe0f\ufe0f", "ب\u200cب❤\ufe0f");
    expect_chat("ب\u064e\u200d\u064e\u200d\u064e\u200d\u064e\u200d\u064e",
                "ب\u064e\u200d\u064e\u200d\u064e\u200d");
    expect_chat(right_to_left_override, "ab");
    char logged[64];
    text_escape(logged, sizeof logged, lines[0]);
    assert_string_equal(logged, "می\\u200cخواهم");
}

TEST(cutting_keeps_whole_characters) {
    char small[6];
    text_copy(small, sizeof small, "迷路");
    assert_string_equal(small, "迷");
    text_clean(small, sizeof small, "abcd efg");
    assert_string_equal(small, "abcd");
}

TEST(any_bytes_come_out_valid_and_stay_put) {
    Random random = {2};
    for (int round = 0; round < 3000; round++) {
        char text[NAME_SIZE] = "";
        for (size_t i = 0; i < sizeof text - 1; i++) {
            text[i] = (char)random_between(&random, 1, 255);
        }
        char escaped[64];
        text_escape(escaped, sizeof escaped, text);
        assert_true(text_is_plain_line(escaped));
        text_clean(text, sizeof text, text);
        assert_true(text_is_plain_line(text));
        expect_clean(text, text);
    }
}

TEST(look_alikes_are_found) {
    const char *pairs[][2] = {{"Ada", "ADA"},   {"Ada", "Аdа"},   {"Bob", "B0b"},        {"Bill", "BI1l"},
                              {"Zoe", "Ｚｏë"}, {"KATE", "ΚΑΤΕ"}, {"Ivan", "Iνan"},      {"ΝΙΚΟΣ", "νικος"},
                              {"Tom", "Torn"},  {"HOPE", "НОРЕ"}, {"Straße", "STRASSE"}, {"Jo Jo", "JoJo"},
                              {"Иван", "ИВАН"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(text_looks_alike(pairs[i][0], pairs[i][1]));
        assert_int_equal(text_look_hash(pairs[i][0]), text_look_hash(pairs[i][1]));
    }
}

TEST(different_names_are_told_apart) {
    const char *pairs[][2] = {
        {"Dan", "Dam"}, {"bot1", "bot2"}, {"bot1", "bot11"}, {"राम", "रोम"}, {"迷", "路"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_false(text_looks_alike(pairs[i][0], pairs[i][1]));
    }
}

TEST(escaping_spells_out_what_a_terminal_would_obey) {
    char safe[64];
    text_escape(safe, sizeof safe, "é\n\x1b\xc2\x9b\xff\u2028");
    assert_string_equal(safe, "é\\n\\u001b\\u009b\\xff\\u2028");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_script_are_kept),
        cmocka_unit_test(tricks_are_removed),
        cmocka_unit_test(chat_keeps_the_joiners_that_words_need_and_names_do_not),
        cmocka_unit_test(cutting_keeps_whole_characters),
        cmocka_unit_test(any_bytes_come_out_valid_and_stay_put),
        cmocka_unit_test(look_alikes_are_found),
        cmocka_unit_test(different_names_are_told_apart),
        cmocka_unit_test(escaping_spells_out_what_a_terminal_would_obey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
