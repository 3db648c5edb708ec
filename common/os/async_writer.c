#include "common/os/async_writer.h"

#include "common/base/util.h"
#include "common/os/clock.h"
#include "common/os/thread.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* How long a closing spool waits for a reader that has stopped reading. */
#define CLOSING_TIMEOUT (500 * MILLISECOND)

/* And for a write to a file, which cannot be called off. */
#define DISK_TIMEOUT (2 * SECOND)

struct AsyncWriter {
    AsyncWriterDesc desc;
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
static int write_all(AsyncWriter *async_writer, const char *bytes, size_t size) {
    int descriptor = async_writer->desc.descriptor;
    while (size > 0) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, 200) <= 0) {
            if (clock_now() >= async_writer->give_up_at) {
                return ETIMEDOUT;
            }
            continue;
        }
        size_t most = MIN(size, PIPE_BUF);
        const char *last_end = async_writer->desc.is_lines ? memrchr(bytes, '\n', most) : NULL;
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
    AsyncWriter *async_writer = argument;
    char *batch = reallocate(NULL, async_writer->desc.capacity, 1);
    for (;;) {
        pthread_mutex_lock(&async_writer->mutex);
        while (async_writer->queued == 0 && async_writer->give_up_at == NEVER) {
            pthread_cond_wait(&async_writer->wake, &async_writer->mutex);
        }
        char *full = async_writer->queue;
        size_t size = async_writer->queued;
        int64_t refused = async_writer->refused;
        async_writer->queue = batch;
        async_writer->queued = 0;
        async_writer->refused = 0;
        pthread_mutex_unlock(&async_writer->mutex);

        batch = full;
        if (size == 0 || async_writer->is_abandoned) {
            free(batch);
            if (async_writer->desc.closes_descriptor && close(async_writer->desc.descriptor) != 0 &&
                !async_writer->error) {
                async_writer->error = errno;
            }
            return NULL;
        }
        if (refused > 0 && async_writer->desc.after_overflow) {
            async_writer->desc.after_overflow(async_writer->desc.owner, refused);
        }
        int error = write_all(async_writer, batch, size);
        async_writer->error = async_writer->error ? async_writer->error : error;
    }
}

AsyncWriter *async_writer_create(const AsyncWriterDesc *desc) {
    AsyncWriter *async_writer = allocate(1, sizeof *async_writer);
    async_writer->desc = *desc;
    async_writer->give_up_at = NEVER;
    async_writer->queue = reallocate(NULL, desc->capacity, 1);
    pthread_mutex_init(&async_writer->mutex, NULL);
    pthread_cond_init(&async_writer->wake, NULL);
    async_writer->writer = thread_start(write_until_closed, async_writer);
    return async_writer;
}

int async_writer_destroy(AsyncWriter *async_writer) {
    pthread_mutex_lock(&async_writer->mutex);
    async_writer->give_up_at = clock_now() + CLOSING_TIMEOUT;
    pthread_cond_signal(&async_writer->wake);
    pthread_mutex_unlock(&async_writer->mutex);
    if (!thread_join_within(async_writer->writer, DISK_TIMEOUT)) {
        async_writer->is_abandoned = true;
        pthread_detach(async_writer->writer);
        return EINPROGRESS;
    }
    int error = async_writer->error;
    pthread_cond_destroy(&async_writer->wake);
    pthread_mutex_destroy(&async_writer->mutex);
    free(async_writer->queue);
    free(async_writer);
    return error;
}

bool async_writer_put(AsyncWriter *async_writer, const void *bytes, size_t size) {
    pthread_mutex_lock(&async_writer->mutex);
    bool fits = size <= async_writer->desc.capacity - async_writer->queued;
    if (fits) {
        memcpy(async_writer->queue + async_writer->queued, bytes, size);
        async_writer->queued += size;
        pthread_cond_signal(&async_writer->wake);
    } else {
        async_writer->refused++;
    }
    pthread_mutex_unlock(&async_writer->mutex);
    return fits;
}

int async_writer_error(const AsyncWriter *async_writer) {
    return async_writer->error;
}
