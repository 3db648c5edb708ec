/* Requests from outside the process, delivered to its main loop. Works as PID 1 too. */
#pragma once

#include "common/base/problem.h"
#include "common/os/descriptor.h"

typedef enum Signal {
    SIGNAL_NONE,
    SIGNAL_STOP,   /* SIGINT or SIGTERM */
    SIGNAL_RELOAD, /* SIGHUP */
} Signal;

/* Blocks those three and ignores SIGPIPE. Call it before starting any thread. Returns a descriptor that has
 * input while a signal waits, or NO_DESCRIPTOR. */
Descriptor signals_open(Problem *problem);

/* Never waits. */
Signal signals_next(Descriptor descriptor);

/* The signals stay blocked, so that a second one cannot cut the final save short. */
void signals_close(Descriptor descriptor);
