/* Writes to a descriptor from a thread of its own, so that whoever has something to write never waits. */
#pragma once

#include "common/os/descriptor.h"

typedef struct AsyncWriterDesc {
    Descriptor descriptor;
    bool closes_descriptor; /* On its own thread, since closing a file may wait for the disk too. */
    size_t capacity;        /* Of its queue, in bytes. */
    bool is_lines; /* Keeps each line in one write, so that other writers to a pipe cannot cut into it. */
    /* Optional. Called on the writer's thread, when there is room again after this many were refused. */
    void (*after_overflow)(void *owner, int64_t refused);
    void *owner;
} AsyncWriterDesc;

typedef struct AsyncWriter AsyncWriter;

AsyncWriter *async_writer_create(const AsyncWriterDesc *desc);

/* Writes out what is queued, unless the reader has stopped reading. Returns as async_writer_error would, or
 * EINPROGRESS if a stalled disk holds its thread. */
int async_writer_destroy(AsyncWriter *writer);

/* Queues all of it or, if there is no room, none. Safe on any thread. */
bool async_writer_put(AsyncWriter *writer, const void *bytes, size_t size);

/* The errno of the first write that failed, or 0. */
int async_writer_error(const AsyncWriter *writer);
