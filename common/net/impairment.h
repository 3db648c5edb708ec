/* A bad link, on purpose. */
#pragma once

#include <stdint.h>

/* What a client's link does to datagrams, in each direction. */
typedef struct Impairment {
    uint32_t lag_ms;    /* The round trip; half is added each way. */
    uint32_t jitter_ms; /* Each datagram is up to this much earlier or later, and so may overtake. */
    uint32_t loss_percent;
    uint32_t duplicate_percent;
} Impairment;
