/* Tells how scripts went: to a person, to a program, and to a CI service. */
#pragma once

#include "client/kit/script_suite.h"

/* What follows a failure's summary: indented lines, or nothing. */
void script_report_details(const ScriptResult *result, FILE *out);

/* One object on one line. */
void script_report_json(const ScriptSuite *suite, FILE *out);

bool script_report_junit(const ScriptSuite *suite, const char *path, Problem *problem);
