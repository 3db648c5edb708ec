/* The JSON object at the start of a recording, which says who made it and describes its tables. */
#pragma once

#include "common/base/tick.h"
#include "common/protocol/recording/schema.h"

/* As written. A reader takes frames whenever they come. */
#define TICKS_PER_FRAME 2

typedef struct RecordingOrigin {
    char release[32];
    char rules[72]; /* Names the rules that it was played under. Empty if it holds no commands. */
    uint32_t generator;
    Tick first_tick;
} RecordingOrigin;

/* One field of a table in the file, and where it goes in this build's row. */
typedef struct FileField {
    const RecordedField *field; /* NULL if it is to be skipped. */
    bool is_text, is_steady;
    int shift;
    int64_t *named_values; /* This build's value for each of the file's names. */
    size_t name_count;
} FileField;

typedef struct FileTable {
    const RecordedTable *table; /* NULL if it is to be skipped. */
    RecordedTableKind kind;
    FileField *fields;
    size_t field_count;
} FileTable;

typedef struct RecordingHeader {
    RecordingOrigin origin;
    FileTable tables[RECORDING_TABLES_MAX];
    size_t table_count;
} RecordingHeader;

/* For the caller to free. */
char *recording_header_write(const RecordingOrigin *origin, const RecordingSchema *schema);

/* Fills a zeroed header, which must be freed even after a failure. */
bool recording_header_read(RecordingHeader *header, const char *text, size_t size,
                           const RecordingSchema *schema);
void recording_header_free(RecordingHeader *header);
