/* Percentiles of any number of durations, in a fixed amount of memory. */
#pragma once

#include "common/os/clock.h"

#define HISTOGRAM_STEP (MILLISECOND / 10)
#define HISTOGRAM_LONGEST (20 * SECOND)

/* All zero is empty. */
typedef struct Histogram {
    uint64_t count;
    double sum;
    uint64_t buckets[HISTOGRAM_LONGEST / HISTOGRAM_STEP + 1];
} Histogram;

void histogram_add(Histogram *histogram, Micros duration);

/* Both are NaN if it is empty. A percentile is the least duration that this share does not exceed, to the
 * nearest step, and never more than HISTOGRAM_LONGEST. */
double histogram_mean_ms(const Histogram *histogram);
double histogram_percentile_ms(const Histogram *histogram, unsigned percent);
