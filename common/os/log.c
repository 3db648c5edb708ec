#include "common/os/log.h"

#include "common/base/calendar.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "common/os/async_writer.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUEUE_SIZE ((size_t)512 * 1024)
#define VALUE_SIZE 4096

struct Log {
    AsyncWriter *writer;
    atomic_bool json;
    _Atomic LogLevel least;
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
    CalendarText time = calendar_utc(clock_unix_seconds(), CALENDAR_ISO_8601);
    if (log->json) {
        return json_line(time.text, level, event, fields, message);
    }
    char safe[VALUE_SIZE];
    text_escape(safe, sizeof safe, message);
    char *line;
    return asprintf(&line, "%s %-7s %s", time.text, level_names[level], safe) < 0 ? NULL : line;
}

static void report_dropped(void *log, int64_t lines) {
    log_event(log, LEVEL_ERROR, "log_dropped", FIELDS(NUMBER_FIELD("lines", lines)),
              "dropped %lld log lines, because the log was not being read", (long long)lines);
}

Log *log_create(const LogDesc *desc) {
    Log *log = allocate(1, sizeof *log);
    log_configure(log, desc->json, desc->least);
    json_object_seed(0);
    log->writer = async_writer_create(&(AsyncWriterDesc){.descriptor = desc->descriptor,
                                                         .capacity = QUEUE_SIZE,
                                                         .is_lines = true,
                                                         .after_overflow = report_dropped,
                                                         .owner = log});
    return log;
}

void log_configure(Log *log, bool json, LogLevel least) {
    log->json = json;
    log->least = least;
}

void log_destroy(Log *log) {
    if (log) {
        async_writer_destroy(log->writer);
        free(log);
    }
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
    if (line) {
        size_t length = strlen(line);
        line[length] = '\n';
        async_writer_put(log->writer, line, length + 1);
        free(line);
    }
}
