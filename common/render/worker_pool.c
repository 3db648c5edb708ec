#include "common/render/worker_pool.h"

#include "common/base/util.h"
#include "common/os/thread.h"

#include <stdlib.h>

struct WorkerPool {
    pthread_mutex_t lock;
    pthread_cond_t called, rested;
    WorkerPoolJob *job; /* NULL when it is too late to join. */
    void *context;
    uint64_t round;
    int named, working;
    bool leaving;
    int thread_count;
    pthread_t threads[];
};

static void *serve(void *argument) {
    WorkerPool *worker_pool = argument;
    pthread_mutex_lock(&worker_pool->lock);
    int member = ++worker_pool->named;
    uint64_t done = 0;
    while (!worker_pool->leaving) {
        WorkerPoolJob *job = worker_pool->job;
        if (!job || done == worker_pool->round) {
            pthread_cond_wait(&worker_pool->called, &worker_pool->lock);
            continue;
        }
        done = worker_pool->round;
        worker_pool->working++;
        pthread_mutex_unlock(&worker_pool->lock);
        job(worker_pool->context, member);
        pthread_mutex_lock(&worker_pool->lock);
        worker_pool->working--;
        pthread_cond_signal(&worker_pool->rested);
    }
    pthread_mutex_unlock(&worker_pool->lock);
    return NULL;
}

WorkerPool *worker_pool_create(int size) {
    WorkerPool *worker_pool = allocate(1, sizeof *worker_pool + (size_t)size * sizeof(pthread_t));
    pthread_mutex_init(&worker_pool->lock, NULL);
    pthread_cond_init(&worker_pool->called, NULL);
    pthread_cond_init(&worker_pool->rested, NULL);
    while (worker_pool->thread_count < size - 1) {
        worker_pool->threads[worker_pool->thread_count++] = thread_start(serve, worker_pool);
    }
    return worker_pool;
}

void worker_pool_destroy(WorkerPool *worker_pool) {
    pthread_mutex_lock(&worker_pool->lock);
    worker_pool->leaving = true;
    pthread_cond_broadcast(&worker_pool->called);
    pthread_mutex_unlock(&worker_pool->lock);
    for (int i = 0; i < worker_pool->thread_count; i++) {
        pthread_join(worker_pool->threads[i], NULL);
    }
    pthread_cond_destroy(&worker_pool->rested);
    pthread_cond_destroy(&worker_pool->called);
    pthread_mutex_destroy(&worker_pool->lock);
    free(worker_pool);
}

void worker_pool_run(WorkerPool *worker_pool, WorkerPoolJob *job, void *context) {
    pthread_mutex_lock(&worker_pool->lock);
    worker_pool->job = job;
    worker_pool->context = context;
    worker_pool->round++;
    pthread_mutex_unlock(&worker_pool->lock);
    pthread_cond_broadcast(&worker_pool->called);

    job(context, 0);

    pthread_mutex_lock(&worker_pool->lock);
    worker_pool->job = NULL;
    while (worker_pool->working > 0) {
        pthread_cond_wait(&worker_pool->rested, &worker_pool->lock);
    }
    pthread_mutex_unlock(&worker_pool->lock);
}
