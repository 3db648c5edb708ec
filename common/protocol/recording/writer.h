/* Turns frames, entries and ticks into the bytes of a recording.
 *
 * Write a frame first, and another whenever one is due after a tick. Entries may come at any other time. */
#pragma once

#include "common/protocol/recording/header.h"

typedef struct RecordingWriterDesc {
    const RecordingSchema *schema;
    RecordingOrigin origin;
    const char *world; /* The saved worlds that its commands start from, or NULL. */
    /* Takes the next bytes of the file. They always end with a whole chunk. */
    void (*output)(void *owner, const uint8_t *bytes, size_t size);
    void *owner;
} RecordingWriterDesc;

typedef struct RecordingWriter RecordingWriter;

RecordingWriter *recording_writer_create(const RecordingWriterDesc *desc);

/* Gives out what is left, and frees the writer. Without `is_whole`, the file will read as cut short. */
void recording_writer_finish(RecordingWriter *writer, bool is_whole);

/* For a frame, put every row of every state table, and then write the frame. A row that is not put is gone. A
 * key names a row within its table. Rows past a table's limit are left out. */
void recording_put_row(RecordingWriter *writer, size_t table, uint64_t key, const void *row);
void recording_write_frame(RecordingWriter *writer);

/* It is stored as its difference from the table's last entry with the same key. */
void recording_write_entry(RecordingWriter *writer, size_t table, uint64_t key, const void *row);

/* Ends a tick, and returns whether a frame is due. */
bool recording_write_step(RecordingWriter *writer);

/* Gives out all that has been written. A frame does this by itself once a second. */
void recording_flush(RecordingWriter *writer);
