/* How long frames of play take, for --report-timing. */
#pragma once

#include "common/os/clock.h"

#include <stddef.h>
#include <stdio.h>

/* The latest are kept. */
#define TIMED_FRAMES 4096

typedef enum FramePhase {
    PHASE_UPDATE, /* Events, network, prediction and sound. */
    PHASE_SCENE,
    PHASE_HUD,
    PHASE_PRESENT,
    PHASE_COUNT,
} FramePhase;

typedef struct Timing {
    size_t frames;
    float milliseconds[PHASE_COUNT + 1][TIMED_FRAMES]; /* The last row is the whole frame. */
} Timing;

/* `marks` are when events were read, and when each phase ended. */
void timing_add_frame(Timing *timing, const Micros marks[PHASE_COUNT + 1]);

/* One line of JSON. It sorts the samples. */
void timing_report(Timing *timing, FILE *out);
