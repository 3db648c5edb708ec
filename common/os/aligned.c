#include "common/os/aligned.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

void *allocate_aligned(size_t count, size_t size) {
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
