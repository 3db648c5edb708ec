/* A parallel for loop, on threads that sleep between loops. */
#pragma once

/* `thread` counts from 0, which is the calling thread. */
typedef void WorkerPoolJob(void *context, int thread, int item);

typedef struct WorkerPool WorkerPool;

/* Starts size - 1 threads. */
WorkerPool *worker_pool_create(int size);
void worker_pool_destroy(WorkerPool *pool);

/* Runs the job for each item from 0 to count - 1, and waits until all are done. */
void worker_pool_for(WorkerPool *pool, int count, WorkerPoolJob *job, void *context);
