/* A time on the server's tick line, finer than a tick. */
#pragma once

#include "common/base/fixed.h"
#include "common/base/tick.h"
#include "common/os/clock.h"

/* Ticks, with 16 bits of fraction. */
typedef int64_t FractionalTick;

static inline FractionalTick fractional_tick(Tick tick) {
    return tick * FIXED_ONE;
}

static inline Tick whole_tick(FractionalTick time) {
    return time >> 16;
}

static inline Fixed tick_fraction_of(FractionalTick time) {
    return (Fixed)(time & (FIXED_ONE - 1));
}

static inline FractionalTick fractional_from_micros(Micros micros) {
    FractionalTick second = fractional_tick(TICKS_PER_SECOND);
    return micros / SECOND * second + micros % SECOND * second / SECOND;
}

/* For short spans only. Rounds up. */
static inline Micros fractional_to_micros(FractionalTick span) {
    return span * SECOND / fractional_tick(TICKS_PER_SECOND) + 1;
}
