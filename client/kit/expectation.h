/* A test of one figure in the report, such as `corrections_percent<1`. */
#pragma once

#include "client/kit/comparison.h"
#include "client/kit/report.h"
#include "common/base/problem.h"

typedef struct Expectation {
    ReportField field;
    const Comparison *comparison;
    double limit;
} Expectation;

bool expectation_parse(const char *text, Expectation *expectation, Problem *problem);

/* A figure that has no value meets no expectation. */
bool expectation_check(const Expectation *expectation, const Report *report, Problem *problem);
