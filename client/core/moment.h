/* A time on the server's tick line, finer than a tick. */
#pragma once

#include "common/base/clock.h"
#include "common/base/fixed.h"
#include "common/base/tick.h"

/* Ticks, with 16 bits of fraction. */
typedef int64_t Moment;

static inline Moment moment_of_tick(Tick tick) {
    return tick * FIXED_ONE;
}

static inline Tick moment_tick(Moment moment) {
    return moment >> 16;
}

static inline Fixed moment_fraction(Moment moment) {
    return (Fixed)(moment & (FIXED_ONE - 1));
}

static inline Moment moment_of_micros(Micros micros) {
    Moment second = moment_of_tick(TICKS_PER_SECOND);
    return micros / SECOND * second + micros % SECOND * second / SECOND;
}

/* For short spans only. Rounds up. */
static inline Micros moment_micros(Moment span) {
    return span * SECOND / moment_of_tick(TICKS_PER_SECOND) + 1;
}
