#include "common/os/thread.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pthread_t thread_start(void *(*work)(void *argument), void *argument) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, work, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error != 0) {
        fprintf(stderr, "cannot start a thread: %s\n", strerror(error));
        exit(EXIT_FAILURE);
    }
    return thread;
}

bool thread_join_within(pthread_t thread, Micros patience) {
    for (Micros end = clock_now() + patience; pthread_tryjoin_np(thread, NULL) != 0;
         clock_sleep(MILLISECOND / 4)) {
        if (clock_now() >= end) {
            return false;
        }
    }
    return true;
}

void thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, Micros deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND * 1000};
    pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &until);
}
