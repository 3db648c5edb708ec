/* Writes to a descriptor from a thread of its own, so that whoever has something to write never waits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct SpoolDesc {
    int descriptor;
    bool closes_descriptor; /* At the end, on its own thread, since closing a file may wait for the disk too.
                             */
    size_t capacity;        /* Of its queue, in bytes. */
    bool is_lines; /* Keeps each line in one write, so that other writers to a pipe cannot cut into it. */
    /* Optional. Called on the spool's thread, when there is room again after this many were refused. */
    void (*after_overflow)(void *owner, int64_t refused);
    void *owner;
} SpoolDesc;

typedef struct Spool Spool;

Spool *spool_create(const SpoolDesc *desc);

/* Writes out what is queued, unless the reader has stopped reading. Returns as spool_error would, or
 * EINPROGRESS if a stalled disk holds its thread. */
int spool_destroy(Spool *spool);

/* Queues all of it or, if there is no room, none. Safe on any thread. */
bool spool_put(Spool *spool, const void *bytes, size_t size);

/* The errno of the first write that failed, or 0. */
int spool_error(const Spool *spool);
