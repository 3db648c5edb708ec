/* Serves /metrics and /health from a thread of its own. For each request it asks the main loop for its
 * figures, so an idle server does nothing until asked, and one that is stuck is seen to be. */
#pragma once

#include "server/daemon/metrics.h"

#define MONITOR_CONNECTIONS_LIMIT 32

typedef struct Monitor Monitor;

Monitor *monitor_start(Address address, Problem *problem);
void monitor_stop(Monitor *monitor);

/* Polls as readable while figures are wanted. */
int monitor_descriptor(const Monitor *monitor);
void monitor_supply(Monitor *monitor, const Metrics *metrics);

Address monitor_address(const Monitor *monitor);
