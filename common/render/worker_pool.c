#include "common/render/worker_pool.h"

#include "common/base/util.h"
#include "common/os/thread.h"

#include <stdlib.h>

struct WorkerPool {
    Mutex *lock;
    Condition *called, *rested;
    WorkerPoolJob *job; /* NULL when it is too late to join. */
    void *context;
    uint64_t round;
    int named, working;
    bool leaving;
    int thread_count;
    Thread *threads[];
};

static void serve(void *argument) {
    WorkerPool *pool = argument;
    mutex_lock(pool->lock);
    int member = ++pool->named;
    uint64_t done = 0;
    while (!pool->leaving) {
        WorkerPoolJob *job = pool->job;
        if (!job || done == pool->round) {
            condition_wait(pool->called, pool->lock, NEVER);
            continue;
        }
        done = pool->round;
        pool->working++;
        mutex_unlock(pool->lock);
        job(pool->context, member);
        mutex_lock(pool->lock);
        pool->working--;
        condition_broadcast(pool->rested);
    }
    mutex_unlock(pool->lock);
}

WorkerPool *worker_pool_create(int size) {
    WorkerPool *pool = allocate(1, sizeof *pool + (size_t)size * sizeof(Thread *));
    pool->lock = mutex_create();
    pool->called = condition_create();
    pool->rested = condition_create();
    while (pool->thread_count < size - 1) {
        pool->threads[pool->thread_count++] = thread_create(serve, pool);
    }
    return pool;
}

void worker_pool_destroy(WorkerPool *pool) {
    mutex_lock(pool->lock);
    pool->leaving = true;
    condition_broadcast(pool->called);
    mutex_unlock(pool->lock);
    for (int i = 0; i < pool->thread_count; i++) {
        thread_join(pool->threads[i]);
    }
    condition_destroy(pool->rested);
    condition_destroy(pool->called);
    mutex_destroy(pool->lock);
    free(pool);
}

void worker_pool_run(WorkerPool *pool, WorkerPoolJob *job, void *context) {
    mutex_lock(pool->lock);
    pool->job = job;
    pool->context = context;
    pool->round++;
    mutex_unlock(pool->lock);
    condition_broadcast(pool->called);

    job(context, 0);

    mutex_lock(pool->lock);
    pool->job = NULL;
    while (pool->working > 0) {
        condition_wait(pool->rested, pool->lock, NEVER);
    }
    mutex_unlock(pool->lock);
}
