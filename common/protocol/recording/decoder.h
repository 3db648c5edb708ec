/* Turns the records of a decompressed block into this build's rows. Only the reader needs this. */
#pragma once

#include "common/base/list.h"
#include "common/protocol/recording/header.h"

typedef enum RecordKind {
    RECORD_STEP,
    RECORD_FRAME, /* The state tables are now as they were at this tick. */
    RECORD_ENTRY,

    RECORD_END,
    RECORD_CUT_SHORT, /* All before the cut was good. */
    RECORD_DAMAGED,
} RecordKind;

typedef struct Record {
    RecordKind kind;
    /* Of an entry. The row lasts until the next record is read, and is NULL if the table is unknown. */
    size_t table;
    uint64_t key;
    const void *row;
} Record;

typedef struct DecodedRow DecodedRow;

typedef struct DecodedTable {
    List rows; /* A log's are indexed by key, with NULL for a key that has not come. */
    uint64_t last_key;
    void *blank; /* A row with no surprise in it. */
} DecodedTable;

typedef struct Decoder {
    const RecordingHeader *header;
    const RecordingSchema *schema;
    const uint8_t *next, *end; /* The caller points these at a block. */
    bool failed;
    DecodedTable tables[RECORDING_TABLES_MAX]; /* By their index in the schema. */
} Decoder;

/* Borrows the header and the schema. */
void decoder_start(Decoder *decoder, const RecordingHeader *header, const RecordingSchema *schema);
void decoder_free(Decoder *decoder);

/* Forgets every row, for a new segment. */
void decoder_reset(Decoder *decoder);

/* Gives a step, a frame, an entry or RECORD_DAMAGED. */
Record decoder_next(Decoder *decoder);

/* One row of a state table. */
const void *decoder_row(const Decoder *decoder, size_t table, size_t index, uint64_t *key);
