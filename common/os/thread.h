/* Threads for work that must stay off a main loop. */
#pragma once

#include "common/os/clock.h"

#include <pthread.h>
#include <stdbool.h>

/* The thread takes no signals, as those are for the main loop. Failing to start it ends the program. */
pthread_t thread_start(void *(*work)(void *argument), void *argument);

/* pthread_join, for a thread that a stalled disk may hold for ever. If it returns false, the thread still
 * runs: try again, or detach it and leave it all that it uses. */
bool thread_join_within(pthread_t thread, Micros patience);

/* pthread_cond_wait, but no longer than until this time on clock_now. */
void thread_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, Micros deadline);
