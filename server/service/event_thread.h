/* A libevent loop on a thread of its own. Between starting and stopping, only that thread may touch `base`.
 */
#pragma once

#include "common/base/problem.h"
#include "common/os/thread.h"

#include <event2/event.h>

typedef struct EventThread {
    struct event_base *base;
    void (*on_nudge)(void *owner); /* Optional. */
    void *owner;

    int bell;
    struct event *ringing;
    Thread *thread;
    atomic_bool is_stopping;
} EventThread;

/* Makes `base`. Free it even if this fails. */
bool event_thread_prepare(EventThread *loop, Problem *problem);
void event_thread_start(EventThread *loop);

/* Has the thread call `on_nudge` soon. Never waits. */
void event_thread_nudge(EventThread *loop);

/* Free whatever uses `base` between these two. */
void event_thread_stop(EventThread *loop);
void event_thread_free(EventThread *loop);
