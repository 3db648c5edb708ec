#include "client/kit/histogram.h"

#include "common/base/util.h"

#include <math.h>

void histogram_add(Histogram *histogram, Micros duration) {
    histogram->count++;
    histogram->sum += (double)duration;
    histogram->buckets[(CLAMP(duration, 0, HISTOGRAM_LONGEST) + HISTOGRAM_STEP / 2) / HISTOGRAM_STEP]++;
}

double histogram_mean_ms(const Histogram *histogram) {
    return histogram->count > 0 ? histogram->sum / (double)histogram->count / MILLISECOND : NAN;
}

double histogram_percentile_ms(const Histogram *histogram, unsigned percent) {
    if (histogram->count == 0) {
        return NAN;
    }
    size_t bucket = 0;
    for (uint64_t seen = histogram->buckets[0]; seen * 100 < histogram->count * percent;) {
        seen += histogram->buckets[++bucket];
    }
    Micros duration = (Micros)bucket * HISTOGRAM_STEP;
    return (double)duration / MILLISECOND;
}
