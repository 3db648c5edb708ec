/* What is shown while bots play: a line of progress, or one bot's view. */
#pragma once

#include "client/bots/swarm.h"

typedef struct Monitor Monitor;

/* Progress goes to stderr, if that is a terminal. A view goes to stdout: live on a terminal, and otherwise as
 * a frame every few seconds. */
Monitor *monitor_create(bool watches);

/* Leaves the terminal ready for the report. */
void monitor_destroy(Monitor *monitor);

/* Does nothing until the next showing is due. */
void monitor_show(Monitor *monitor, const Swarm *swarm, Micros now);
