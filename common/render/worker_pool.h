/* Threads that sleep until there is a job, and then all run it. */
#pragma once

/* `member` counts from 0, which is the calling thread. */
typedef void WorkerPoolJob(void *context, int member);

typedef struct WorkerPool WorkerPool;

/* Starts size - 1 threads. */
WorkerPool *worker_pool_create(int size);
void worker_pool_destroy(WorkerPool *pool);

/* Runs the job on the calling thread and on each member that wakes before that ends, and waits for those. So
 * members must take their work from a common pile. */
void worker_pool_run(WorkerPool *pool, WorkerPoolJob *job, void *context);
