#include "client/desktop/timing.h"

#include "common/base/util.h"

#include <stdlib.h>

void timing_add_frame(Timing *timing, const Micros marks[PHASE_COUNT + 1]) {
    size_t slot = timing->frames++ % TIMED_FRAMES;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        timing->milliseconds[phase][slot] = (float)(marks[phase + 1] - marks[phase]) / MILLISECOND;
    }
    timing->milliseconds[PHASE_COUNT][slot] = (float)(marks[PHASE_COUNT] - marks[0]) / MILLISECOND;
}

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void timing_report(Timing *timing, FILE *out) {
    static const char *const names[] = {"update", "scene", "hud", "present", "event_to_present"};
    size_t count = MIN(timing->frames, TIMED_FRAMES);
    fprintf(out, "{\"frames\":%zu", timing->frames);
    for (size_t phase = 0; phase <= PHASE_COUNT; phase++) {
        float *samples = timing->milliseconds[phase];
        qsort(samples, count, sizeof *samples, compare);
        fprintf(out, ",\"%s_ms\":%.3f,\"%s_ms_p99\":%.3f", names[phase], samples[count / 2], names[phase],
                samples[count * 99 / 100]);
    }
    fprintf(out, "}\n");
}
