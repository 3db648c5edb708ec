/* Memory that starts on a cache line. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define CACHE_LINE 64
#define HUGE_PAGE ((size_t)2 << 20)

/* Like `allocate`: zeroed, given back with free, and running out ends the program. */
static inline void *allocate_aligned(size_t count, size_t size) {
    size_t unit = count * size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size_t bytes = (count * size + unit - 1) / unit * unit;
    void *block = aligned_alloc(unit, bytes);
    if (!block) {
        perror("gloam: no memory for the picture");
        abort();
    }
#ifdef MADV_HUGEPAGE
    /* Each row of a tile would otherwise lie in a page of its own. */
    if (unit == HUGE_PAGE) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
#endif
    return memset(block, 0, bytes);
}
