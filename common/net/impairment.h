/* A bad link on purpose, real or simulated, and the datagrams on their way through it. */
#pragma once

#include "common/base/hash.h"
#include "common/os/clock.h"

/* What a client's link does to datagrams, in each direction. */
typedef struct Impairment {
    uint32_t lag_ms;    /* The round trip; half is added each way. */
    uint32_t jitter_ms; /* Each datagram is up to this much earlier or later, and so may overtake. */
    uint32_t loss_percent;
    uint32_t duplicate_percent;
} Impairment;

typedef struct Delayed {
    Micros due;
    uint64_t order; /* Those due together come out as they went in. */
    size_t size;
    uint8_t bytes[];
} Delayed;

/* Starts empty when zeroed. */
typedef struct DelayLine {
    Delayed **heap;
    size_t count, capacity;
    uint64_t pushed;
} DelayLine;

void delay_line_clear(DelayLine *line);

/* Loses, copies and delays a datagram as the impairment says. A full line loses it, as a router would. */
void delay_line_push(DelayLine *line, Impairment impairment, Random *random, Micros now, const void *bytes,
                     size_t size);

/* When the next is due, or NEVER. */
Micros delay_line_deadline(const DelayLine *line);

/* The next that is due, for the caller to free, or NULL. */
Delayed *delay_line_pop(DelayLine *line, Micros now);
