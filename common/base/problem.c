#include "common/base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_set(Problem *problem, const char *format, ...) {
    /* Formatting into a copy lets a caller wrap the text that is already there. */
    Problem fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *problem = fresh;
    return false;
}
