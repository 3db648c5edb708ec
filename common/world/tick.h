/* The simulation's unit of time. */
#pragma once

#include <stdint.h>

typedef int64_t Tick;

#define TICKS_PER_SECOND 60
#define TICKS_FROM_MS(milliseconds) ((int)((milliseconds)*TICKS_PER_SECOND / 1000))

/* Swelling and opening doors are announced this far ahead, so that clients have them on time. */
#define NOTICE_TICKS TICKS_FROM_MS(300)
