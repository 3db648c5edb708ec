#include "common/os/thread.h"

#include "common/base/util.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Thread {
    pthread_t handle;
};

struct Mutex {
    pthread_mutex_t handle;
};

struct Condition {
    pthread_cond_t handle;
};

typedef struct ThreadWork {
    void (*work)(void *argument);
    void *argument;
} ThreadWork;

static void *run(void *allocated) {
    ThreadWork start = *(ThreadWork *)allocated;
    free(allocated);
    start.work(start.argument);
    return NULL;
}

Thread *thread_create(void (*work)(void *argument), void *argument) {
    Thread *thread = allocate(1, sizeof *thread);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&thread->handle, NULL, run,
                               duplicate(&(ThreadWork){work, argument}, sizeof(ThreadWork)));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error != 0) {
        fprintf(stderr, "cannot start a thread: %s\n", strerror(error));
        exit(EXIT_FAILURE);
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_detach(Thread *thread) {
    pthread_detach(thread->handle);
    free(thread);
}

bool thread_join_or_detach(Thread *thread, Micros timeout) {
    for (Micros end = clock_now() + timeout; pthread_tryjoin_np(thread->handle, NULL) != 0;
         clock_sleep(MILLISECOND / 4)) {
        if (clock_now() >= end) {
            thread_detach(thread);
            return false;
        }
    }
    free(thread);
    return true;
}

void thread_once(atomic_int *flag, void (*work)(void *argument), void *argument) {
    enum { UNTOUCHED, RUNNING, DONE };
    if (atomic_compare_exchange_strong(flag, &(int){UNTOUCHED}, RUNNING)) {
        work(argument);
        *flag = DONE;
    }
    while (*flag != DONE) {
        clock_sleep(MILLISECOND);
    }
}

Mutex *mutex_create(void) {
    Mutex *mutex = allocate(1, sizeof *mutex);
    pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

Condition *condition_create(void) {
    Condition *condition = allocate(1, sizeof *condition);
    pthread_cond_init(&condition->handle, NULL);
    return condition;
}

void condition_destroy(Condition *condition) {
    pthread_cond_destroy(&condition->handle);
    free(condition);
}

void condition_broadcast(Condition *condition) {
    pthread_cond_broadcast(&condition->handle);
}

void condition_wait(Condition *condition, Mutex *mutex, Micros deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND * 1000};
    pthread_cond_clockwait(&condition->handle, &mutex->handle, CLOCK_MONOTONIC, &until);
}
