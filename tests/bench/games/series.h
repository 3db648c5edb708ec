/* Measurements, gathered for their median and range. */
#pragma once

#include "common/base/tick.h"

#include <stddef.h>

#define MINUTE_TICKS ((Tick)60 * TICKS_PER_SECOND)

/* All zero is empty. */
typedef struct Series {
    size_t count;
    double *values;
} Series;

static inline double ticks_in_seconds(Tick ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

void series_add(Series *series, double value);

/* In seconds. 0 ticks stand for never, and are left out. */
void series_add_time(Series *series, Tick ticks);

/* Prints a line unless it is empty, and frees it. */
void series_finish(Series *series, const char *what);
