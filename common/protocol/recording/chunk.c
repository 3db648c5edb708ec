#include "common/protocol/recording/chunk.h"

#include "common/base/bytes.h"
#include "common/base/hash.h"

#include <string.h>

/* A head ends with a checksum of the rest of it, so that a damaged size is not taken for a cut. */
#define CHECKED_SIZE (CHUNK_HEAD_SIZE - 4)

uint32_t chunk_checksum(const uint8_t *bytes, size_t size) {
    uint64_t hash = hash_add(0, size);
    size_t at = 0;
    for (; size - at >= 4; at += 4) {
        hash = hash_add(hash, load_u32_le(bytes + at));
    }
    return (uint32_t)(at < size ? hash_bytes(hash, bytes + at, size - at) : hash);
}

void chunk_head_write(ChunkHead head, uint8_t bytes[CHUNK_HEAD_SIZE]) {
    bytes[0] = head.kind;
    store_u32_le(bytes + 1, head.size);
    store_u32_le(bytes + 5, head.ticks);
    store_u32_le(bytes + 9, head.checksum);
    store_u32_le(bytes + CHECKED_SIZE, chunk_checksum(bytes, CHECKED_SIZE));
}

bool chunk_head_read(ChunkHead *head, const uint8_t bytes[CHUNK_HEAD_SIZE]) {
    *head = (ChunkHead){bytes[0], load_u32_le(bytes + 1), load_u32_le(bytes + 5), load_u32_le(bytes + 9)};
    return load_u32_le(bytes + CHECKED_SIZE) == chunk_checksum(bytes, CHECKED_SIZE) &&
           head->size <= CHUNK_LIMIT;
}

uint32_t recording_format_of(FILE *stream) {
    uint8_t preamble[RECORDING_PREAMBLE_SIZE];
    size_t length = strlen(RECORDING_SIGNATURE);
    bool is_signed = fread(preamble, sizeof preamble, 1, stream) == 1 &&
                     memcmp(preamble, RECORDING_SIGNATURE, length) == 0;
    return fseek(stream, 0, SEEK_SET) == 0 && is_signed ? load_u32_le(preamble + length) : 0;
}
