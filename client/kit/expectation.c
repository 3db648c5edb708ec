#include "client/kit/expectation.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define TEXT_SIZE 256

struct Comparison {
    const char *sign;
    bool below, equal, above;
};

/* A sign comes before any that is the start of it. */
static const Comparison comparisons[] = {
    {"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
    {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true},
    {"=", false, true, false},
};

static bool find_field(char *name, ReportField *found, Problem *problem) {
    for (char *dash = name; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    char known[sizeof problem->text] = "";
    for (ReportField field = 0; field < REPORT_FIELD_COUNT; field++) {
        if (strcasecmp(name, report_field_name(field)) == 0) {
            *found = field;
            return true;
        }
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", field ? ", " : "", report_field_name(field));
    }
    return problem_set(problem, "the report has no `%s`; it has %s", name, known);
}

bool expectation_parse(const char *text, Expectation *expectation, Problem *problem) {
    char copy[TEXT_SIZE];
    text_escape(copy, sizeof copy, text);
    char *sign = copy + strcspn(copy, "<>=!");
    const Comparison *comparison = NULL;
    for (size_t i = 0; i < COUNT_OF(comparisons) && !comparison; i++) {
        if (strncmp(sign, comparisons[i].sign, strlen(comparisons[i].sign)) == 0) {
            comparison = &comparisons[i];
        }
    }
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
    return (value < limit   ? comparison->below
            : value > limit ? comparison->above
                            : comparison->equal) ||
           problem_set(problem, "expected %s%s%.12g, but it is %.12g", name, comparison->sign, limit, value);
}
