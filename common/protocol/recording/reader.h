/* Reads a recording from any of its segments on. Whatever the file holds, each row keeps to the ranges of the
 * reader's schema, and memory to its limits. Text is as the file has it. */
#pragma once

#include "common/base/problem.h"
#include "common/protocol/recording/decoder.h"

#include <stdio.h>

typedef struct RecordingReaderDesc {
    FILE *stream;     /* Borrowed. */
    const char *name; /* For messages. */
    const RecordingSchema *schema;
    /* Optional. Is given each entry of a table of marks, in order, while the file is opened. */
    void (*take_mark)(void *owner, const Record *mark);
    void *owner;
} RecordingReaderDesc;

typedef struct RecordingInfo {
    RecordingOrigin origin;
    Tick last_tick;
    RecordKind ending; /* As far as the heads of its chunks show. */
} RecordingInfo;

typedef struct RecordingReader RecordingReader;

/* Reads the header, and the head of each chunk. The reader then stands at the start. */
RecordingReader *recording_reader_open(const RecordingReaderDesc *desc, Problem *problem);
void recording_reader_close(RecordingReader *reader);

const RecordingInfo *recording_info(const RecordingReader *reader);

/* The saved world that the commands start from, for the caller to free. NULL if it is absent or damaged. The
 * reader then stands at the start again. */
char *recording_read_world(RecordingReader *reader);

/* The tick at which the segment that holds `tick` starts, and at which the next one does. There is no next
 * one if that is past the last tick. */
Tick recording_segment_start(const RecordingReader *reader, Tick tick);
Tick recording_segment_end(const RecordingReader *reader, Tick tick);

/* Goes to the start of the segment that holds `tick`. */
void recording_seek(RecordingReader *reader, Tick tick);

/* Entries of unknown tables are skipped. After an ending, it gives that again until the next seek. */
Record recording_read(RecordingReader *reader);

/* The tick that the last step led to. */
Tick recording_tick(const RecordingReader *reader);

/* The rows of a state table, as of the last frame. They last until the next record is read. */
size_t recording_row_count(const RecordingReader *reader, size_t table);
const void *recording_row(const RecordingReader *reader, size_t table, size_t index, uint64_t *key)
    __attribute__((returns_nonnull));
