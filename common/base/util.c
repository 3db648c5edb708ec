#include "common/base/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (!block) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), size));
}

void *reallocate(void *block, size_t count, size_t size) {
    size_t bytes;
    return checked(__builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(block, MAX(bytes, 1)));
}

void *duplicate(const void *block, size_t size) {
    return memcpy(reallocate(NULL, size, 1), block, size);
}

void memory_wipe(void *block, size_t size) {
    for (volatile char *byte = block; size-- > 0; byte++) {
        *byte = 0;
    }
}
