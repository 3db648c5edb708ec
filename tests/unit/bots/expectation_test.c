#include "client/kit/expectation.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static const Report report = {
    .values = {[REPORT_JOINED] = 8, [REPORT_CORRECTIONS] = 0.99996, [REPORT_HITS_CONFIRMED] = NAN}};

static Problem problem;

static bool holds(const char *text) {
    Expectation expectation;
    assert_true(expectation_parse(text, &expectation, &problem));
    return expectation_check(&expectation, &report, &problem);
}

static const char *refusal(const char *text) {
    assert_false(expectation_parse(text, &(Expectation){0}, &problem));
    return problem.text;
}

TEST(each_sign_compares_as_it_reads) {
    assert_true(holds("joined<9") && holds("joined<=8") && holds("joined=8") && holds("joined==8"));
    assert_true(holds("joined>7") && holds("joined>=8") && holds("joined!=7") && holds("joined!=9"));
    assert_false(holds("joined<8") || holds("joined<=7") || holds("joined=7") || holds("joined==9"));
    assert_false(holds("joined>8") || holds("joined>=9") || holds("joined!=8"));
    assert_string_equal(problem.text, "expected joined!=8, but it is 8");
}

TEST(it_is_read_as_people_type_it) {
    assert_true(holds("  Corrections-Percent <= 1.5% "));
}

TEST(a_figure_is_judged_as_it_is_printed) {
    assert_false(holds("corrections_percent<1"));
    assert_contains(problem.text, "it is 1");
}

TEST(a_share_of_nothing_meets_nothing) {
    assert_false(holds("hits_confirmed_percent>=99") || holds("hits_confirmed_percent!=0"));
    assert_contains(problem.text, "nothing to measure");
}

TEST(mistakes_are_named) {
    assert_contains(refusal("joined"), "in quotes");
    assert_contains(refusal("joind>1"), "no `joind`");
    assert_contains(problem.text, "longest_pause_ms");
    assert_contains(refusal("joined>"), "number");
    assert_contains(refusal("joined>1,5"), "number");
    assert_contains(refusal("joined>nan"), "number");
    assert_contains(refusal("joined=>1"), "number");
    assert_contains(refusal("\033[2J"), "\\u001b");
}

TEST(the_json_report_has_every_field) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    report_print_json(&report, out);
    fclose(out);
    json_t *object = json_loads(text, 0, NULL);
    assert_int_equal(json_object_size(object), REPORT_FIELD_COUNT + 1);
    assert_int_equal(json_integer_value(json_object_get(object, "joined")), 8);
    assert_true(json_is_null(json_object_get(object, "hits_confirmed_percent")));
    json_decref(object);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sign_compares_as_it_reads),
        cmocka_unit_test(it_is_read_as_people_type_it),
        cmocka_unit_test(a_figure_is_judged_as_it_is_printed),
        cmocka_unit_test(a_share_of_nothing_meets_nothing),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_json_report_has_every_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
