/* What the harnesses share. Each one fails by an assertion or a sanitizer's report. */
#pragma once

#include "common/os/file.h"

#include <stdint.h>

/* libFuzzer's entry point, which each harness defines. */
int fuzz_one(const uint8_t *bytes, size_t size) __asm__("LLVMFuzzerTestOneInput");

/* An input that tells a story is cut into pieces at this mark. Unlike a length, it survives insertions. */
#define PIECE_MARK "\xf5|\xf6"

/* Set `rest` and `left`, and take pieces until there are none. */
typedef struct Piece {
    const uint8_t *rest;
    size_t left;
    uint8_t order;  /* Its first byte, which says what to do with the others. */
    uint8_t *bytes; /* In a block of their own, so that ASan sees any read past them. */
    size_t size;
} Piece;

/* Cuts a piece to `limit` bytes. */
bool piece_next(Piece *piece, size_t limit);

/* The orders of the harnesses that pass decrypted messages. */
enum {
    ORDER_WHO = 0x03,
    ORDER_FAST = 0x04,
    ORDER_HANG_UP = 0x08,
    ORDER_DRAW = 0x10,
    ORDER_WAIT_SHIFT = 5,
};

/* How many ticks pass after a piece. */
static inline int order_ticks(uint8_t order) {
    static const int ticks[] = {0, 1, 2, 4, 10, 30, 70, 200};
    return ticks[order >> ORDER_WAIT_SHIFT];
}

/* The bytes as a file in memory, which lasts until the next call. */
Path fuzz_file(const uint8_t *bytes, size_t size);
