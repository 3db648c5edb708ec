#include "client/kit/expectation.h"

#include "client/kit/script_words.h"
#include "common/base/text.h"
#include "common/base/util.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_SIZE 256

static bool find_field(const char *name, ReportField *found, Problem *problem) {
    Problem known = {""};
    for (ReportField field = 0; field < REPORT_FIELD_COUNT; field++) {
        if (words_match(name, report_field_name(field))) {
            *found = field;
            return true;
        }
        words_list(&known, report_field_name(field));
    }
    return problem_set(problem, "the report has no `%s`; it has %s", name, known.text);
}

bool expectation_parse(const char *text, Expectation *expectation, Problem *problem) {
    char copy[TEXT_SIZE];
    text_escape(copy, sizeof copy, text);
    char *sign = copy + strcspn(copy, COMPARISON_CHARACTERS);
    const Comparison *comparison = comparison_at(sign);
    if (!comparison) {
        return problem_set(problem,
                           "`%s` compares nothing; write it as 'dropped<1', in quotes, or the shell "
                           "takes < and > for itself",
                           copy);
    }
    char *number = text_trim(sign + strlen(comparison->sign));
    char *end;
    *expectation = (Expectation){.comparison = comparison, .limit = strtod(number, &end)};
    if (end == number || (*end && strcmp(end, "%") != 0) || !isfinite(expectation->limit)) {
        return problem_set(problem, "`%s` must end with a number, such as 1 or 0.5", copy);
    }
    *sign = '\0';
    return find_field(text_trim(copy), &expectation->field, problem);
}

bool expectation_check(const Expectation *expectation, const Report *report, Problem *problem) {
    const Comparison *comparison = expectation->comparison;
    const char *name = report_field_name(expectation->field);
    double value = report_value(report, expectation->field);
    double limit = expectation->limit;
    if (isnan(value)) {
        return problem_set(problem, "expected %s%s%.12g, but the run gave nothing to measure it by", name,
                           comparison->sign, limit);
    }
    return comparison_holds(comparison, value, limit) ||
           problem_set(problem, "expected %s%s%.12g, but it is %.12g", name, comparison->sign, limit, value);
}
