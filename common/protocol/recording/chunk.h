/* What a recording's writer and reader agree on: the chunks of the file, and the tags within its blocks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A file starts with this, and then with its format as a 32-bit number. */
#define RECORDING_SIGNATURE "GLOAMREC"
#define RECORDING_FORMAT 2
#define RECORDING_PREAMBLE_SIZE 12

#define CHUNK_HEAD_SIZE 17

/* In bytes, both as stored and once decompressed. */
#define CHUNK_LIMIT ((size_t)16 << 20)
#define HEADER_LIMIT ((size_t)256 << 10)

/* Of the starting worlds, once decompressed. */
#define WORLDS_LIMIT ((size_t)64 << 20)

/* The base-2 logarithm of the largest window that a reader gives to zstd. */
#define WINDOW_LOG_LIMIT 23

/* A reader refuses key blocks that are further apart, so that no seek takes long. */
#define SEGMENT_TICKS_LIMIT 3600

typedef enum ChunkKind {
    CHUNK_HEADER = 'H',
    CHUNK_WORLD = 'W',
    CHUNK_KEY_BLOCK = 'K', /* Starts a segment, which can be read without what came before. */
    CHUNK_BLOCK = 'B',
    CHUNK_MARKS = 'M',
    CHUNK_END = 'E',
} ChunkKind;

/* An entry of a log has the tag TAG_ENTRY plus its table's index. */
enum { TAG_STEP, TAG_FRAME, TAG_ENTRY };

/* Each byte of a row's mask stands for this many fields. Its top bit says that another byte follows. */
#define FIELDS_PER_MASK_BYTE 7

typedef struct ChunkHead {
    uint8_t kind;
    uint32_t size;
    uint32_t ticks; /* Since the recording began, at the chunk's end. */
    uint32_t checksum;
} ChunkHead;

uint32_t chunk_checksum(const uint8_t *bytes, size_t size);

void chunk_head_write(ChunkHead head, uint8_t bytes[CHUNK_HEAD_SIZE]);

/* False if it is damaged. */
bool chunk_head_read(ChunkHead *head, const uint8_t bytes[CHUNK_HEAD_SIZE]);

/* The format of the file that a stream is at the start of, or 0 if that is no recording. Rewinds. */
uint32_t recording_format_of(FILE *stream);
