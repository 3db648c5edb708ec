#include "tests/bench/games/series.h"

#include "common/base/util.h"

#include <stdio.h>
#include <stdlib.h>

void series_add(Series *series, double value) {
    series->values = reallocate(series->values, series->count + 1, sizeof value);
    series->values[series->count++] = value;
}

void series_add_time(Series *series, Tick ticks) {
    if (ticks > 0) {
        series_add(series, ticks_in_seconds(ticks));
    }
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void series_finish(Series *series, const char *what) {
    if (series->count > 0) {
        qsort(series->values, series->count, sizeof(double), compare);
        printf("  %-38s least %.1f, median %.1f, most %.1f\n", what, series->values[0],
               series->values[series->count / 2], series->values[series->count - 1]);
    }
    free(series->values);
}
