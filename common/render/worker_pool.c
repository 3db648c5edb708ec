#include "common/render/worker_pool.h"

#include "common/base/util.h"
#include "common/os/thread.h"

#include <stdlib.h>

struct WorkerPool {
    Mutex *lock;
    Condition *has_job, *is_idle;
    WorkerPoolJob *job; /* NULL when it is too late to join. */
    void *context;
    int count;
    atomic_int next;
    uint64_t round;
    int started, working;
    bool is_stopping;
    int thread_count;
    Thread *threads[];
};

static void take_items(WorkerPool *pool, WorkerPoolJob *job, int thread) {
    for (int item = pool->next++; item < pool->count; item = pool->next++) {
        job(pool->context, thread, item);
    }
}

static void serve(void *argument) {
    WorkerPool *pool = argument;
    mutex_lock(pool->lock);
    int thread = ++pool->started;
    uint64_t done = 0;
    while (!pool->is_stopping) {
        WorkerPoolJob *job = pool->job;
        if (!job || done == pool->round) {
            condition_wait(pool->has_job, pool->lock, NEVER);
            continue;
        }
        done = pool->round;
        pool->working++;
        mutex_unlock(pool->lock);
        take_items(pool, job, thread);
        mutex_lock(pool->lock);
        pool->working--;
        condition_broadcast(pool->is_idle);
    }
    mutex_unlock(pool->lock);
}

WorkerPool *worker_pool_create(int size) {
    WorkerPool *pool = allocate(1, sizeof *pool + (size_t)size * sizeof(Thread *));
    pool->lock = mutex_create();
    pool->has_job = condition_create();
    pool->is_idle = condition_create();
    while (pool->thread_count < size - 1) {
        pool->threads[pool->thread_count++] = thread_create(serve, pool);
    }
    return pool;
}

void worker_pool_destroy(WorkerPool *pool) {
    mutex_lock(pool->lock);
    pool->is_stopping = true;
    condition_broadcast(pool->has_job);
    mutex_unlock(pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        thread_join(pool->threads[i]);
    }
    condition_destroy(pool->is_idle);
    condition_destroy(pool->has_job);
    mutex_destroy(pool->lock);
    free(pool);
}

void worker_pool_for(WorkerPool *pool, int count, WorkerPoolJob *job, void *context) {
    mutex_lock(pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->next = 0;
    pool->round++;
    mutex_unlock(pool->lock);
    condition_broadcast(pool->has_job);

    take_items(pool, job, 0);

    mutex_lock(pool->lock);
    pool->job = NULL;
    while (pool->working > 0) {
        condition_wait(pool->is_idle, pool->lock, NEVER);
    }
    mutex_unlock(pool->lock);
}
