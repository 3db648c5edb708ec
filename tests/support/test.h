/* cmocka, with the headers that it expects to come first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Declares a test that takes no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* For a test that this machine cannot run. */
#define skip_because(reason)                                                                                 \
    do {                                                                                                     \
        print_message("skipped: %s\n", reason);                                                              \
        skip();                                                                                              \
    } while (0)

/* cmocka's own range check is unsigned. */
#define assert_between(value, lowest, highest)                                                               \
    check_between(value, lowest, highest, #value, __FILE__, __LINE__)
void check_between(int64_t value, int64_t lowest, int64_t highest, const char *what, const char *file,
                   int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);
