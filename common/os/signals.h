/* Requests from outside the process, delivered to its main loop. Works as PID 1 too. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>

typedef enum Signal {
    SIGNAL_NONE,
    SIGNAL_STOP,   /* SIGINT or SIGTERM */
    SIGNAL_RELOAD, /* SIGHUP */
} Signal;

/* Blocks those three and ignores SIGPIPE. Call it before starting any thread. Returns a descriptor that polls
 * as readable while a signal waits, or -1. */
int signals_open(Problem *problem);

/* Never waits. */
Signal signals_next(int descriptor);

/* The signals stay blocked, so that a second one cannot cut the final save short. */
void signals_close(int descriptor);
