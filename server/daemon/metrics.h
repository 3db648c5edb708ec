/* The server's figures, and their form for Prometheus. */
#pragma once

#include "server/core/state.h"

#include <event2/buffer.h>

#define TICK_BUCKETS 16

/* All zero at first. */
typedef struct TickTimes {
    uint64_t buckets[TICK_BUCKETS]; /* Not cumulative. The last has no upper bound. */
    Micros total;
    Micros carried; /* Spent since the last tick, and counted in the next. */
} TickTimes;

/* Takes a whole step's time. Ticks that ran in one step share it. */
void tick_times_add(TickTimes *times, Micros spent, int64_t ticks);

typedef struct Metrics {
    TickTimes tick_times;
    uint64_t ticks_skipped;
    size_t players, players_alive, spectators, max_players, hunters, hunters_awake;
    uint32_t round;
    int64_t started_at;
    ClientsCounts clients;
    TransportCounts listener;
    Traffic traffic;
    StoreHealth storage;
} Metrics;

/* On the server's thread. It only counts and copies. */
Metrics metrics_gather(const Server *server, const TickTimes *tick_times);

/* On any thread. Adds the process's own figures. */
void metrics_print(const Metrics *metrics, struct evbuffer *out);
