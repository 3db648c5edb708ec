/* Bit packing. A Wire knows its direction, so one function both writes and reads a message.
 *
 * Each call takes a value and returns one: the same when writing, what was read when reading. After a failure
 * every call returns the lowest value allowed, so a reader need only check once, at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Wire {
    const uint8_t *in; /* NULL when writing. */
    uint8_t *out;
    size_t size, used;
    uint64_t pending; /* Bits between the buffer and the caller, the earliest lowest. */
    int pending_count;
    bool failed;
} Wire;

Wire wire_writer(uint8_t *buffer, size_t size);
Wire wire_reader(const uint8_t *bytes, size_t size);

static inline bool wire_is_reading(const Wire *wire) {
    return wire->out == NULL;
}

/* Fails the wire unless the condition holds. */
static inline void wire_require(Wire *wire, bool condition) {
    wire->failed |= !condition;
}

/* Pads to a whole byte; a reader must have nothing else left. Returns the size, or 0 after any failure. */
size_t wire_finish(Wire *wire);

void wire_fill(Wire *wire);
void wire_drain(Wire *wire);

static inline uint32_t wire_read_bits(Wire *wire, int count) {
    if (wire->pending_count < count) {
        wire_fill(wire);
        wire_require(wire, wire->pending_count >= count);
    }
    if (wire->failed) {
        return 0;
    }
    uint32_t value = (uint32_t)(wire->pending & ((UINT64_C(1) << count) - 1));
    wire->pending >>= count;
    wire->pending_count -= count;
    return value;
}

/* The low `count` bits, up to 32. */
static inline uint32_t wire_bits(Wire *wire, uint32_t value, int count) {
    if (wire_is_reading(wire)) {
        return wire_read_bits(wire, count);
    }
    value &= (uint32_t)((UINT64_C(1) << count) - 1);
    wire->pending |= (uint64_t)value << wire->pending_count;
    wire->pending_count += count;
    if (wire->pending_count >= 32) {
        wire_drain(wire);
    }
    return value;
}

static inline bool wire_flag(Wire *wire, bool value) {
    return wire_bits(wire, value, 1);
}

uint64_t wire_u64(Wire *wire, uint64_t value);

/* In as few bits as the range needs, which must be at most 32. */
int64_t wire_range(Wire *wire, int64_t value, int64_t lowest, int64_t highest);

/* An exponential Golomb code: small values are short. Those below 2^`order` take `order` + 1 bits. */
#define WIRE_NUMBER_LIMIT (UINT64_C(1) << 56)
uint64_t wire_number(Wire *wire, uint64_t value, int order);

/* The same for either sign. */
int64_t wire_signed(Wire *wire, int64_t value, int order);

/* One bit if it equals `base`, else its difference. Either way it must lie from 0 to `highest`. */
int64_t wire_change(Wire *wire, int64_t value, int64_t base, int64_t highest);

/* One bit: whether `value` differs from `base`. A reader's `value` starts as a copy of `base`. */
static inline bool wire_differs(Wire *wire, void *value, const void *base, size_t size) {
    if (wire_is_reading(wire)) {
        memcpy(value, base, size);
    }
    return wire_flag(wire, memcmp(value, base, size) != 0);
}

/* A string that fits `size` with its closing zero. */
void wire_text(Wire *wire, char *text, size_t size);

/* The same, but a reader is given it through text_clean. */
void wire_clean_text(Wire *wire, char *text, size_t size);
void wire_chat_text(Wire *wire, char *text, size_t size);

/* These assign to a field of any integer type. */
#define WIRE_BITS(wire, field, count) ((field) = (__typeof__(field))wire_bits(wire, (uint32_t)(field), count))
#define WIRE_FLAG(wire, field) ((field) = wire_flag(wire, field))
#define WIRE_U64(wire, field) ((field) = wire_u64(wire, field))
#define WIRE_RANGE(wire, field, lowest, highest)                                                             \
    ((field) = (__typeof__(field))wire_range(wire, (int64_t)(field), lowest, highest))
#define WIRE_CHANGE(wire, field, base, highest)                                                              \
    ((field) = (__typeof__(field))wire_change(wire, (int64_t)(field), (int64_t)(base), highest))
#define WIRE_NUMBER(wire, field, highest) WIRE_CHANGE(wire, field, 0, highest)
#define WIRE_TEXT(wire, field) wire_text(wire, field, sizeof(field))
#define WIRE_CLEAN_TEXT(wire, field) wire_clean_text(wire, field, sizeof(field))
