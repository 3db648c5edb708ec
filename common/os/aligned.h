/* Memory that starts on a cache line. */
#pragma once

#include <stdlib.h>

#define CACHE_LINE 64

/* Like `allocate`: zeroed, given back with free, and running out ends the program. */
void *allocate_aligned(size_t count, size_t size);
