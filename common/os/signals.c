#include "common/os/signals.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

Descriptor signals_open(Problem *problem) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGINT);
    sigaddset(&wanted, SIGTERM);
    sigaddset(&wanted, SIGHUP);
    /* The kernel drops the signals that PID 1 does not handle, but it queues blocked ones. */
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    signal(SIGPIPE, SIG_IGN);
    Descriptor descriptor = signalfd(-1, &wanted, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0) {
        problem_set(problem, "cannot listen for signals: %s", strerror(errno));
    }
    return descriptor;
}

Signal signals_next(Descriptor descriptor) {
    struct signalfd_siginfo info;
    if (read(descriptor, &info, sizeof info) != (ssize_t)sizeof info) {
        return SIGNAL_NONE;
    }
    return info.ssi_signo == SIGHUP ? SIGNAL_RELOAD : SIGNAL_STOP;
}

void signals_close(Descriptor descriptor) {
    close(descriptor);
}
