/* Threads and their locks. For one piece of slow work, task.h is simpler. */
#pragma once

#include "common/os/clock.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

/* The thread takes no signals, as those are for the main loop. Failing to start it ends the program. */
Thread *thread_create(void (*work)(void *argument), void *argument);

/* Each of these three frees the Thread. The last is for one that a stalled disk may hold for ever: it
 * detaches the thread after `timeout` and returns false, and the caller must then leave it all that it uses.
 */
void thread_join(Thread *thread);
void thread_detach(Thread *thread);
bool thread_join_or_detach(Thread *thread, Micros timeout);

/* Runs `work` for the first caller with this flag, which starts as 0. Others wait until it has ended. */
void thread_once(atomic_int *flag, void (*work)(void *argument), void *argument);

Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

Condition *condition_create(void);
void condition_destroy(Condition *condition);
void condition_broadcast(Condition *condition);

/* `deadline` is a time on clock_now, or NEVER. It may return sooner, so test what you wait for in a loop. */
void condition_wait(Condition *condition, Mutex *mutex, Micros deadline);
