#include "common/base/spool.h"

#include "common/base/clock.h"
#include "common/base/thread.h"
#include "common/base/util.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* How long a closing spool waits for a reader that has stopped reading. */
#define CLOSING_PATIENCE (500 * MILLISECOND)

/* And for a write to a file, which cannot be called off. */
#define DISK_PATIENCE (2 * SECOND)

struct Spool {
    SpoolDesc desc;
    atomic_int error;
    _Atomic Micros give_up_at; /* NEVER until the spool is closing. */
    atomic_bool is_abandoned;
    pthread_t writer;

    pthread_mutex_t mutex; /* Guards what follows, and is never held while writing. */
    pthread_cond_t wake;
    char *queue;
    size_t queued;
    int64_t refused;
};

/* A pipe with any room takes PIPE_BUF bytes at once, so the thread waits only in poll. */
static int write_all(Spool *spool, const char *bytes, size_t size) {
    int descriptor = spool->desc.descriptor;
    while (size > 0) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, 200) <= 0) {
            if (clock_now() >= spool->give_up_at) {
                return ETIMEDOUT;
            }
            continue;
        }
        size_t most = MIN(size, PIPE_BUF);
        const char *last_end = spool->desc.is_lines ? memrchr(bytes, '\n', most) : NULL;
        ssize_t written = write(descriptor, bytes, last_end ? (size_t)(last_end + 1 - bytes) : most);
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return errno;
        }
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return 0;
}

static void *write_until_closed(void *argument) {
    Spool *spool = argument;
    char *batch = reallocate(NULL, spool->desc.capacity, 1);
    for (;;) {
        pthread_mutex_lock(&spool->mutex);
        while (spool->queued == 0 && spool->give_up_at == NEVER) {
            pthread_cond_wait(&spool->wake, &spool->mutex);
        }
        char *full = spool->queue;
        size_t size = spool->queued;
        int64_t refused = spool->refused;
        spool->queue = batch;
        spool->queued = 0;
        spool->refused = 0;
        pthread_mutex_unlock(&spool->mutex);

        batch = full;
        if (size == 0 || spool->is_abandoned) {
            free(batch);
            if (spool->desc.closes_descriptor && close(spool->desc.descriptor) != 0 && !spool->error) {
                spool->error = errno;
            }
            return NULL;
        }
        if (refused > 0 && spool->desc.after_overflow) {
            spool->desc.after_overflow(spool->desc.owner, refused);
        }
        int error = write_all(spool, batch, size);
        spool->error = spool->error ? spool->error : error;
    }
}

Spool *spool_create(const SpoolDesc *desc) {
    Spool *spool = allocate(1, sizeof *spool);
    spool->desc = *desc;
    spool->give_up_at = NEVER;
    spool->queue = reallocate(NULL, desc->capacity, 1);
    pthread_mutex_init(&spool->mutex, NULL);
    pthread_cond_init(&spool->wake, NULL);
    spool->writer = thread_start(write_until_closed, spool);
    return spool;
}

int spool_destroy(Spool *spool) {
    pthread_mutex_lock(&spool->mutex);
    spool->give_up_at = clock_now() + CLOSING_PATIENCE;
    pthread_cond_signal(&spool->wake);
    pthread_mutex_unlock(&spool->mutex);
    if (!thread_join_within(spool->writer, DISK_PATIENCE)) {
        spool->is_abandoned = true;
        pthread_detach(spool->writer);
        return EINPROGRESS;
    }
    int error = spool->error;
    pthread_cond_destroy(&spool->wake);
    pthread_mutex_destroy(&spool->mutex);
    free(spool->queue);
    free(spool);
    return error;
}

bool spool_put(Spool *spool, const void *bytes, size_t size) {
    pthread_mutex_lock(&spool->mutex);
    bool fits = size <= spool->desc.capacity - spool->queued;
    if (fits) {
        memcpy(spool->queue + spool->queued, bytes, size);
        spool->queued += size;
        pthread_cond_signal(&spool->wake);
    } else {
        spool->refused++;
    }
    pthread_mutex_unlock(&spool->mutex);
    return fits;
}

int spool_error(const Spool *spool) {
    return spool->error;
}
