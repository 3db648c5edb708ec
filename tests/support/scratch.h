/* A temporary working folder for tests that use files. */
#pragma once

#include <stddef.h>

/* A cmocka group's setup and teardown. */
int scratch_enter(void **state);
int scratch_leave(void **state);

void scratch_write(const char *path, const char *text);

/* Valid until the next call. */
const char *scratch_read(const char *path);

/* Copies a file or folder of tests/samples, since opening it may change it. */
void scratch_copy_sample(const char *sample, const char *to);
