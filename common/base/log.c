#include "common/base/log.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/base/util.h"

#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define QUEUE_SIZE ((size_t)512 * 1024)
#define VALUE_SIZE 4096

/* How long a closing log waits for a reader that has stopped reading. */
#define CLOSING_PATIENCE (500 * MILLISECOND)

struct Log {
    int descriptor;
    atomic_bool json;
    _Atomic LogLevel least;
    _Atomic Micros give_up_at; /* NEVER until the log is closing. */
    pthread_t writer;

    pthread_mutex_t mutex; /* Guards what follows, and is never held while writing. */
    pthread_cond_t wake;
    char *queue;
    size_t queued;
    int64_t dropped;
};

static const char *const level_names[] = {"detail", "info", "warning", "error"};

static json_t *safe_string(const char *text) {
    char safe[VALUE_SIZE];
    text_escape(safe, sizeof safe, text);
    return json_string(safe);
}

static char *json_line(const char *time, LogLevel level, const char *event, const LogField *fields,
                       const char *message) {
    json_t *line = json_pack("{ss ss so so}", "time", time, "level", level_names[level], "event",
                             safe_string(event), "message", safe_string(message));
    for (const LogField *field = fields; field && field->key; field++) {
        json_object_set_new(line, field->key,
                            field->text ? safe_string(field->text) : json_integer(field->number));
    }
    char *text = json_dumps(line, JSON_COMPACT);
    json_decref(line);
    return text;
}

/* Without its newline, for the caller to free. NULL if memory ran out. */
static char *format_line(const Log *log, LogLevel level, const char *event, const LogField *fields,
                         const char *message) {
    time_t now = clock_unix_seconds();
    struct tm calendar = {0};
    gmtime_r(&now, &calendar);
    char time[32] = "";
    strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%SZ", &calendar);
    if (log->json) {
        return json_line(time, level, event, fields, message);
    }
    char safe[VALUE_SIZE];
    text_escape(safe, sizeof safe, message);
    char *line;
    return asprintf(&line, "%s %-7s %s", time, level_names[level], safe) < 0 ? NULL : line;
}

/* A pipe with any room takes PIPE_BUF bytes at once, so the thread waits only in poll. */
static void write_lines(Log *log, const char *lines, size_t size) {
    while (size > 0 && clock_now() < log->give_up_at) {
        if (poll(&(struct pollfd){.fd = log->descriptor, .events = POLLOUT}, 1, 200) <= 0) {
            continue;
        }
        size_t most = MIN(size, PIPE_BUF);
        const char *last_end = memrchr(lines, '\n', most);
        ssize_t written = write(log->descriptor, lines, last_end ? (size_t)(last_end + 1 - lines) : most);
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return;
        }
        lines += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
}

static void *write_until_closed(void *argument) {
    Log *log = argument;
    char *batch = allocate(QUEUE_SIZE, 1);
    for (;;) {
        pthread_mutex_lock(&log->mutex);
        while (log->queued == 0 && log->give_up_at == NEVER) {
            pthread_cond_wait(&log->wake, &log->mutex);
        }
        char *full = log->queue;
        size_t size = log->queued;
        int64_t dropped = log->dropped;
        log->queue = batch;
        log->queued = 0;
        log->dropped = 0;
        pthread_mutex_unlock(&log->mutex);

        batch = full;
        if (size == 0) {
            free(batch);
            return NULL;
        }
        if (dropped > 0) {
            log_event(log, LEVEL_ERROR, "log_dropped", FIELDS(NUMBER_FIELD("lines", dropped)),
                      "dropped %lld log lines, because the log was not being read", (long long)dropped);
        }
        write_lines(log, batch, size);
    }
}

Log *log_create(const LogDesc *desc) {
    Log *log = allocate(1, sizeof *log);
    log->descriptor = desc->descriptor;
    log->give_up_at = NEVER;
    log->queue = allocate(QUEUE_SIZE, 1);
    log_configure(log, desc->json, desc->least);
    pthread_mutex_init(&log->mutex, NULL);
    pthread_cond_init(&log->wake, NULL);
    json_object_seed(0);

    /* The writer inherits this mask: signals are for the main loop, and a closed pipe must not be fatal. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&log->writer, NULL, write_until_closed, log);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error != 0) {
        fprintf(stderr, "cannot start the log's thread: %s\n", strerror(error));
        exit(EXIT_FAILURE);
    }
    return log;
}

void log_configure(Log *log, bool json, LogLevel least) {
    log->json = json;
    log->least = least;
}

void log_destroy(Log *log) {
    if (!log) {
        return;
    }
    pthread_mutex_lock(&log->mutex);
    log->give_up_at = clock_now() + CLOSING_PATIENCE;
    pthread_cond_signal(&log->wake);
    pthread_mutex_unlock(&log->mutex);
    pthread_join(log->writer, NULL);
    pthread_cond_destroy(&log->wake);
    pthread_mutex_destroy(&log->mutex);
    free(log->queue);
    free(log);
}

void log_event(Log *log, LogLevel level, const char *event, const LogField *fields, const char *format, ...) {
    if (!log || level < log->least) {
        return;
    }
    char message[VALUE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    char *line = format_line(log, level, event, fields, message);
    size_t length = line ? strlen(line) : 0;

    pthread_mutex_lock(&log->mutex);
    if (line && log->queued + length < QUEUE_SIZE) {
        *(char *)mempcpy(log->queue + log->queued, line, length) = '\n';
        log->queued += length + 1;
        pthread_cond_signal(&log->wake);
    } else {
        log->dropped++;
    }
    pthread_mutex_unlock(&log->mutex);
    free(line);
}
