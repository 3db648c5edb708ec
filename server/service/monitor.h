/* Serves /metrics and /health from a thread of its own. For each request it asks the main loop for its
 * figures, so an idle server does nothing until asked, and one that is stuck is seen to be. */
#pragma once

#include "common/net/address.h"

#define MONITOR_CONNECTIONS_LIMIT 32

typedef struct Monitor Monitor;

Monitor *monitor_start(Address address, Problem *problem);
void monitor_stop(Monitor *monitor);

/* Has input while figures are wanted. Supplying them takes over the page. `trouble` is a constant that
 * /health reports, or NULL if all is well. */
Descriptor monitor_descriptor(const Monitor *monitor);
void monitor_supply(Monitor *monitor, char *page, const char *trouble);

Address monitor_address(const Monitor *monitor);
