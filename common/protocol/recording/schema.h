/* Describes C structs as tables of named fields. A recording's writer stores the description, and its reader
 * matches that by name against its own. docs/recordings.md specifies the format. */
#pragma once

#include "common/base/util.h"

#define RECORDING_TABLES_MAX 32
#define RECORDING_FIELDS_MAX 252

/* The most values that a field can have names for. */
#define RECORDING_NAMES_MAX 4096

typedef enum RecordedType { RECORDED_UNSIGNED, RECORDED_SIGNED, RECORDED_TEXT } RecordedType;

typedef struct RecordedField {
    const char *name;
    size_t offset, size;
    RecordedType type;
    int shift;      /* This many low bits are rounded away. */
    bool is_steady; /* It tends to change by as much as it did last time, so only the surprise is stored. */
    /* Unless both are 0, a reader keeps the value within these. */
    int64_t lowest, highest;
    int64_t fallback; /* For a file that lacks the field, or has a name that this build does not know. */
    /* For a field that is stored by name. It is called for each value from 0 to `highest`. */
    const char *(*value_name)(int value);
} RecordedField;

/* Starts the initialiser of a RecordedField. An enum counts as unsigned. */
#define RECORDED_FIELD(Row, member, field_name)                                                              \
    .name = (field_name), .offset = offsetof(Row, member), .size = sizeof(((Row *)0)->member),               \
    .type = _Generic(((Row *)0)->member, char *: RECORDED_TEXT, int8_t: RECORDED_SIGNED,                     \
        int16_t: RECORDED_SIGNED, int32_t: RECORDED_SIGNED, int64_t: RECORDED_SIGNED,                        \
        default: RECORDED_UNSIGNED)

typedef enum RecordedTableKind {
    RECORDED_STATE, /* Each frame holds all of its rows. */
    RECORDED_LOG,   /* Its rows are entries, which come in order between ticks. */
    RECORDED_MARKS, /* A log that is stored apart, so that it can be read without the rest. */
} RecordedTableKind;

typedef struct RecordedTable {
    const char *name;
    RecordedTableKind kind;
    size_t row_size;
    size_t row_limit;            /* A state has at most this many rows. A log's keys are below it. */
    const RecordedField *fields; /* A file is smallest if those that change most often come first. */
    size_t field_count;
} RecordedTable;

/* Code names a table by its index here. */
typedef struct RecordingSchema {
    const RecordedTable *tables;
    size_t table_count;
} RecordingSchema;

/* The number that stands for a field in a file. For text it is a hash, and 0 if the text is empty. */
int64_t recorded_field_get(const RecordedField *field, const void *row);

/* Sets a field that is not text, within its range. */
void recorded_field_set(const RecordedField *field, void *row, int64_t value);

/* The same for a row before it is written and after it is read. */
uint64_t recorded_row_hash(const RecordedTable *table, uint64_t key, const void *row);
