#include "common/protocol/recording/chunk.h"

#include "common/base/hash.h"

#include <string.h>

/* A head ends with 16 bits that check the rest of it, so that a damaged size is not taken for a cut. */
#define CHECKED_SIZE (CHUNK_HEAD_SIZE - 2)

static void put_number(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint64_t get_number(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

uint32_t chunk_checksum(const uint8_t *bytes, size_t size) {
    uint64_t hash = hash_add(0, size);
    for (size_t at = 0; at < size; at += sizeof hash) {
        hash = hash_add(hash, get_number(bytes + at, size - at < sizeof hash ? size - at : sizeof hash));
    }
    return (uint32_t)hash;
}

void chunk_head_write(ChunkHead head, uint8_t bytes[CHUNK_HEAD_SIZE]) {
    bytes[0] = head.kind;
    put_number(bytes + 1, 4, head.size);
    put_number(bytes + 5, 4, head.ticks);
    put_number(bytes + 9, 4, head.checksum);
    put_number(bytes + CHECKED_SIZE, 2, chunk_checksum(bytes, CHECKED_SIZE));
}

bool chunk_head_read(ChunkHead *head, const uint8_t bytes[CHUNK_HEAD_SIZE]) {
    *head = (ChunkHead){bytes[0], (uint32_t)get_number(bytes + 1, 4), (uint32_t)get_number(bytes + 5, 4),
                        (uint32_t)get_number(bytes + 9, 4)};
    return get_number(bytes + CHECKED_SIZE, 2) == (uint16_t)chunk_checksum(bytes, CHECKED_SIZE) &&
           head->size <= CHUNK_LIMIT;
}

uint32_t recording_format_of(FILE *stream) {
    uint8_t preamble[RECORDING_PREAMBLE_SIZE];
    size_t length = strlen(RECORDING_SIGNATURE);
    bool is_signed = fread(preamble, sizeof preamble, 1, stream) == 1 &&
                     memcmp(preamble, RECORDING_SIGNATURE, length) == 0;
    return fseek(stream, 0, SEEK_SET) == 0 && is_signed ? (uint32_t)get_number(preamble + length, 4) : 0;
}
