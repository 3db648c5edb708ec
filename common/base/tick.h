/* The simulation's unit of time. */
#pragma once

#include <stdint.h>

typedef int64_t Tick;

/* Over 500 years, which leaves room for the 16 bits of fraction that clients add. */
#define TICK_MAX ((Tick)1 << 40)

#define TICKS_PER_SECOND 60
#define TICKS_FROM_MS(milliseconds) ((int)((milliseconds)*TICKS_PER_SECOND / 1000))

/* Swelling and opening doors are announced this far ahead, so that clients have them on time. */
#define TELEGRAPH_TICKS TICKS_FROM_MS(300)
