/* Memory that starts on a cache line. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64

/* Like `allocate`: zeroed, given back with free, and running out ends the program. */
static inline void *allocate_aligned(size_t count, size_t size) {
    size_t bytes = (count * size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block) {
        perror("gloam: no memory for the picture");
        abort();
    }
    return memset(block, 0, bytes);
}
