/* Recordings of format 1, which release 0.1.0 made. They hold only a starting world, commands and hashes, so
 * reading one plays it under a frozen copy of that release's rules. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum V1ItemKind {
    /* The commands. */
    V1_INPUT,
    V1_JOIN,
    V1_LEAVE,
    V1_RESTART,
    V1_MARK,
    V1_NEW_ROUND,

    V1_STEP,
    V1_HASH, /* A hash of the game, which matched. */

    /* After one of these, every call gives the same again. */
    V1_END,
    V1_CUT_SHORT, /* All before the cut was good. */
    V1_FAILED,
} V1ItemKind;

typedef struct V1Input {
    uint16_t heading;
    int8_t pitch, forward, strafe;
    bool fire, reload;
    uint8_t view_lag;
} V1Input;

/* Its pointers last until the next item is read. */
typedef struct V1Item {
    V1ItemKind kind;
    uint16_t slot; /* Of a command's player. */
    V1Input input;
    const char *name, *party; /* Of a join. */
    const uint8_t *hero;      /* Of a join: a stored hero of version 1, or NULL. */
    size_t hero_size;
    uint64_t hash;
} V1Item;

typedef struct RecordingV1 RecordingV1;

/* Reads from the start of a stream, which it borrows. `name` is for messages. */
RecordingV1 *recording_v1_open(FILE *stream, const char *name, Problem *problem);
void recording_v1_close(RecordingV1 *recording);

/* The world that it starts from, as a saved world of version 1. Lasts until the recording is closed. */
const uint8_t *recording_v1_start(const RecordingV1 *recording, size_t *size);

/* Call this before reading any item. What is played is then written to `out` as a recording of format 2,
 * which is complete once this one is closed. */
void recording_v1_convert(RecordingV1 *recording, FILE *out);

/* Reads the next item, and plays it. `problem` is set with V1_FAILED. */
V1Item recording_v1_next(RecordingV1 *recording, Problem *problem);
