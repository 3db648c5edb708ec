#include "server/service/event_thread.h"

#include "common/os/descriptor.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>

static void hear_bell(evutil_socket_t bell, short what, void *argument) {
    (void)what;
    EventThread *loop = argument;
    eventfd_read(bell, &(eventfd_t){0});
    if (loop->is_stopping) {
        event_base_loopbreak(loop->base);
    } else if (loop->on_nudge) {
        loop->on_nudge(loop->owner);
    }
}

/* It would write to stderr, from a thread that must not wait, what its callers report anyway. */
static void ignore_library_log(int severity, const char *message) {
    (void)severity;
    (void)message;
}

bool event_thread_prepare(EventThread *loop, Problem *problem) {
    event_set_log_callback(ignore_library_log);
    loop->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    loop->base = loop->bell < 0 ? NULL : event_base_new();
    loop->ringing =
        loop->base ? event_new(loop->base, loop->bell, EV_READ | EV_PERSIST, hear_bell, loop) : NULL;
    return (loop->ringing && event_add(loop->ringing, NULL) == 0) ||
           problem_set(problem, "cannot start HTTP: %s", strerror(errno));
}

static void dispatch(void *base) {
    event_base_dispatch(base);
}

void event_thread_start(EventThread *loop) {
    loop->thread = thread_create(dispatch, loop->base);
}

void event_thread_nudge(EventThread *loop) {
    eventfd_write(loop->bell, 1);
}

void event_thread_stop(EventThread *loop) {
    if (loop->thread) {
        loop->is_stopping = true;
        event_thread_nudge(loop);
        thread_join(loop->thread);
    }
}

void event_thread_free(EventThread *loop) {
    if (loop->ringing) {
        event_free(loop->ringing);
    }
    if (loop->base) {
        event_base_free(loop->base);
    }
    descriptor_close(loop->bell);
}
