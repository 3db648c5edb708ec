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

/* How long a closing writer waits for a reader that has stopped reading. */
#define CLOSING_TIMEOUT (500 * MILLISECOND)

/* And for a write to a file, which cannot be called off. */
#define DISK_TIMEOUT (2 * SECOND)

struct AsyncWriter {
    AsyncWriterDesc desc;
    atomic_int error;
    _Atomic Micros give_up_at; /* NEVER until the writer is closing. */
    atomic_bool is_abandoned;
    Thread *thread;

    Mutex *mutex; /* Guards what follows, and is never held while writing. */
    Condition *wake;
    char *queue;
    size_t queued;
    int64_t refused;
};

/* A pipe with any room takes PIPE_BUF bytes at once, so the thread waits only in poll. */
static int write_all(AsyncWriter *writer, const char *bytes, size_t size) {
    int descriptor = writer->desc.descriptor;
    while (size > 0) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, 200) <= 0) {
            if (clock_now() >= writer->give_up_at) {
                return ETIMEDOUT;
            }
            continue;
        }
        size_t most = MIN(size, PIPE_BUF);
        const char *last_end = writer->desc.is_lines ? memrchr(bytes, '\n', most) : NULL;
        ssize_t written = write(descriptor, bytes, last_end ? (size_t)(last_end + 1 - bytes) : most);
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return errno;
        }
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return 0;
}

static void write_until_closed(void *argument) {
    AsyncWriter *writer = argument;
    char *batch = reallocate(NULL, writer->desc.capacity, 1);
    for (;;) {
        mutex_lock(writer->mutex);
        while (writer->queued == 0 && writer->give_up_at == NEVER) {
            condition_wait(writer->wake, writer->mutex, NEVER);
        }
        char *full = writer->queue;
        size_t size = writer->queued;
        int64_t refused = writer->refused;
        writer->queue = batch;
        writer->queued = 0;
        writer->refused = 0;
        mutex_unlock(writer->mutex);

        batch = full;
        if (size == 0 || writer->is_abandoned) {
            free(batch);
            if (writer->desc.closes_descriptor && close(writer->desc.descriptor) != 0 && !writer->error) {
                writer->error = errno;
            }
            return;
        }
        if (refused > 0 && writer->desc.after_overflow) {
            writer->desc.after_overflow(writer->desc.owner, refused);
        }
        int error = write_all(writer, batch, size);
        writer->error = writer->error ? writer->error : error;
    }
}

AsyncWriter *async_writer_create(const AsyncWriterDesc *desc) {
    AsyncWriter *writer = allocate(1, sizeof *writer);
    writer->desc = *desc;
    writer->give_up_at = NEVER;
    writer->queue = reallocate(NULL, desc->capacity, 1);
    writer->mutex = mutex_create();
    writer->wake = condition_create();
    writer->thread = thread_create(write_until_closed, writer);
    return writer;
}

int async_writer_destroy(AsyncWriter *writer) {
    mutex_lock(writer->mutex);
    writer->give_up_at = clock_now() + CLOSING_TIMEOUT;
    condition_broadcast(writer->wake);
    mutex_unlock(writer->mutex);
    if (!thread_join_or_detach(writer->thread, DISK_TIMEOUT)) {
        writer->is_abandoned = true;
        return EINPROGRESS;
    }
    int error = writer->error;
    condition_destroy(writer->wake);
    mutex_destroy(writer->mutex);
    free(writer->queue);
    free(writer);
    return error;
}

bool async_writer_put(AsyncWriter *writer, const void *bytes, size_t size) {
    mutex_lock(writer->mutex);
    bool fits = size <= writer->desc.capacity - writer->queued;
    if (fits) {
        memcpy(writer->queue + writer->queued, bytes, size);
        writer->queued += size;
        condition_broadcast(writer->wake);
    } else {
        writer->refused++;
    }
    mutex_unlock(writer->mutex);
    return fits;
}

int async_writer_error(const AsyncWriter *writer) {
    return writer->error;
}
