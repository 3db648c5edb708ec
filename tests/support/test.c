#include "tests/support/test.h"

#include <inttypes.h>
#include <string.h>

void check_between(int64_t value, int64_t lowest, int64_t highest, const char *what, const char *file,
                   int line) {
    if (value < lowest || value > highest) {
        print_error("%s is %" PRId64 ", not from %" PRId64 " to %" PRId64 "\n", what, value, lowest, highest);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(nothing)");
        _fail(file, line);
    }
}
