/* Small things that C lacks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments more than once. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, lowest, highest) MIN(MAX(value, lowest), highest)

/* Zeroed memory, to be given back with free. Every table has a bound, so running out ends the program. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* A copy, to be given back with free. */
void *duplicate(const void *block, size_t size) __attribute__((returns_nonnull, malloc));

/* Resizes a block, or starts one from NULL. Added memory is not zeroed. */
void *reallocate(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Zeroes a secret, in a way that the compiler cannot leave out. */
void memory_wipe(void *block, size_t size);
