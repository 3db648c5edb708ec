/* One line for each event, as plain text or JSON. Whatever a value holds, it stays on its line, as text. */
#pragma once

#include "common/os/descriptor.h"

typedef enum LogLevel { LEVEL_DETAIL, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } LogLevel;

typedef struct LogField {
    const char *key;
    const char *text; /* NULL for a number. */
    int64_t number;
} LogField;

#define TEXT_FIELD(key, value) ((LogField){key, value, 0})
#define NUMBER_FIELD(key, value) ((LogField){key, NULL, (int64_t)(value)})
#define FIELDS(...) ((const LogField[]){__VA_ARGS__, {0}})

typedef struct LogDesc {
    Descriptor descriptor; /* Not closed by the log. */
    bool json;
    LogLevel least;
} LogDesc;

typedef struct Log Log;

Log *log_create(const LogDesc *desc);
void log_configure(Log *log, bool json, LogLevel least);

/* Writes out what is still queued, but gives a stalled reader only half a second. */
void log_destroy(Log *log);

/* Never waits for the reader: lines past a bounded queue are counted and dropped. Safe on any thread.
 * Plain lines show the message; JSON adds `event` and each field. `log` and `fields` may be NULL. */
void log_event(Log *log, LogLevel level, const char *event, const LogField *fields, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
