#include "common/render/crew.h"

#include "common/base/thread.h"
#include "common/base/util.h"

#include <stdlib.h>

struct Crew {
    pthread_mutex_t lock;
    pthread_cond_t called, rested;
    CrewJob *job; /* NULL when it is too late to join. */
    void *context;
    uint64_t round;
    int named, working;
    bool leaving;
    int thread_count;
    pthread_t threads[];
};

static void *serve(void *argument) {
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    int member = ++crew->named;
    uint64_t done = 0;
    while (!crew->leaving) {
        CrewJob *job = crew->job;
        if (!job || done == crew->round) {
            pthread_cond_wait(&crew->called, &crew->lock);
            continue;
        }
        done = crew->round;
        crew->working++;
        pthread_mutex_unlock(&crew->lock);
        job(crew->context, member);
        pthread_mutex_lock(&crew->lock);
        crew->working--;
        pthread_cond_signal(&crew->rested);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

Crew *crew_create(int size) {
    Crew *crew = allocate(1, sizeof *crew + (size_t)size * sizeof(pthread_t));
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->called, NULL);
    pthread_cond_init(&crew->rested, NULL);
    while (crew->thread_count < size - 1) {
        crew->threads[crew->thread_count++] = thread_start(serve, crew);
    }
    return crew;
}

void crew_destroy(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->leaving = true;
    pthread_cond_broadcast(&crew->called);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->thread_count; i++) {
        pthread_join(crew->threads[i], NULL);
    }
    pthread_cond_destroy(&crew->rested);
    pthread_cond_destroy(&crew->called);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void crew_run(Crew *crew, CrewJob *job, void *context) {
    pthread_mutex_lock(&crew->lock);
    crew->job = job;
    crew->context = context;
    crew->round++;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->called);

    job(context, 0);

    pthread_mutex_lock(&crew->lock);
    crew->job = NULL;
    while (crew->working > 0) {
        pthread_cond_wait(&crew->rested, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}
