#include "common/options/ini_text.h"

#include "common/base/util.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

static Problem problem;
static char heard[4096];

static bool note(void *owner, const IniEntry *entry, Problem *refusal) {
    (void)owner;
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s/%s=%s|", entry->section, entry->key ? entry->key : "",
             entry->value);
    return strcmp(entry->value, "bad") != 0 || problem_set(refusal, "that is bad");
}

static const IniDesc desc = {"a.ini", .handler = note};

/* What the handler heard, or the problem. */
static const char *read_text(const char *text) {
    heard[0] = '\0';
    return ini_text_read(text, strlen(text), &desc, &problem) ? heard : problem.text;
}

TEST(files_as_people_save_them_read_alike) {
    const char *forms[] = {
        "max-players = 8\nname = a b\n",         "\ufeffmax-players=8\r\nname=a b",
        "max-players = 8\rname = a b\r",         "  Max_Players\t= 8  \n\n\t name : a b\n",
        "max-players = '8'\nname = \"a b\" # c", "; caf\xe9\n  # note\nmax-players\u00a0= 8\nname = “a b”\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(read_text(forms[i]), "/max-players=8|/name=a b|");
    }
}

TEST(a_value_is_text_to_its_end) {
    assert_string_equal(read_text("a = x ;y #z = h:1\nb=\nc=\"\nd=' e '"),
                        "/a=x ;y #z = h:1|/b=|/c=\"|/d= e |");
}

static bool note_comment(void *owner, const IniEntry *entry, Problem *refusal) {
    return note(owner, &(IniEntry){"", "", .value = entry->comment ? entry->comment : "none"}, refusal);
}

TEST(a_possible_comment_is_pointed_out) {
    const char *text = "a=x#y\nb=x #y\nc=x\t;y\nd=x\u00a0#y\ne= #y\nf=#y\ng=\"x #y\" # z\nh=\"x\" # \"y\"";
    heard[0] = '\0';
    assert_true(ini_text_read(text, strlen(text), &(IniDesc){"a.ini", .handler = note_comment}, &problem));
    assert_string_equal(heard, "/=none|/=#y|/=;y|/=#y|/=#y|/=none|/=none|/=\" # \"y|");
}

TEST(headings_are_reported_even_when_empty) {
    assert_string_equal(read_text("a=1\n [ One ] # c\n[two]\na=2"), "/a=1|One/=|two/=|two/a=2|");
}

TEST(long_lines_are_never_cut) {
    char text[2048];
    snprintf(text, sizeof text, "#%600s\nname = x%900s\n", "port=1", "y");
    assert_int_equal(strlen(read_text(text)), strlen("/name=x|") + 900);
    snprintf(text, sizeof text, "x%300s = 1", "y");
    assert_contains(read_text(text), "line 1: the key is longer");
    snprintf(text, sizeof text, "[x%60s]", "y");
    assert_contains(read_text(text), "line 1: the heading is longer");
}

TEST(faults_name_the_file_and_line) {
    const char *cases[][2] = {
        {"a_b=1\r\n\r\nA-B=2", "a.ini, line 3: `a-b` is given twice"},
        {"[s]\na=1\nb=bad\nc=2", "a.ini, line 3: that is bad"},
        {"a=1\n  more", "line 2: expected `key = value`"},
        {"a ;b=1\nc=2", "line 1: expected"},
        {"=1", "line 1: expected"},
        {"[open", "line 1: a heading"},
        {"[s] a=1", "line 1: a heading"},
        {"a=caf\xe9", "line 1: this line is not UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(read_text(cases[i][0]), cases[i][1]);
    }
    assert_false(ini_text_read("a\0=\0", 4, &desc, &problem));
    assert_contains(problem.text, "a.ini is UTF-16");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(a_value_is_text_to_its_end),
        cmocka_unit_test(headings_are_reported_even_when_empty),
        cmocka_unit_test(long_lines_are_never_cut),
        cmocka_unit_test(a_possible_comment_is_pointed_out),
        cmocka_unit_test(faults_name_the_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
