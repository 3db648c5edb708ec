/* The relay's figures, for Prometheus. */
#pragma once

#include "server/relay/relay.h"

typedef struct RelayFigures {
    RelayCounts counts;
    Traffic traffic;
    uint64_t socket_errors;
    int64_t started_at; /* Seconds since 1970. */
} RelayFigures;

/* For the caller to free. */
char *relay_metrics_page(const RelayOptions *options, const RelayFigures *figures);
