/* The server's figures, and their form for Prometheus. */
#pragma once

#include "server/core/state.h"

#define TICK_BUCKETS 16

/* All zero at first. */
typedef struct TickTimes {
    uint64_t buckets[TICK_BUCKETS]; /* Not cumulative. The last has no upper bound. */
    Micros total;
    Micros carried; /* Spent since the last tick, and counted in the next. */
} TickTimes;

/* Takes a whole step's time. Ticks that ran in one step share it. */
void tick_times_add(TickTimes *times, Micros spent, int64_t ticks);

/* For the caller to free. `started_at` is in seconds since 1970. */
char *metrics_page(const Server *server, const TickTimes *tick_times, int64_t started_at);
