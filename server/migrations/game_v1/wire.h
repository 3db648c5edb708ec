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

Wire v1_wire_writer(uint8_t *buffer, size_t size);
Wire v1_wire_reader(const uint8_t *bytes, size_t size);

static inline bool wire_is_reading(const Wire *wire) {
    return wire->out == NULL;
}

/* Fails the wire unless the condition holds. */
static inline void wire_require(Wire *wire, bool condition) {
    wire->failed |= !condition;
}

/* Pads to a whole byte; a reader must have nothing else left. Returns the size, or 0 after any failure. */
size_t v1_wire_finish(Wire *wire);

uint32_t v1_wire_read_bits(Wire *wire, int count);
void v1_wire_drain(Wire *wire);

/* The low `count` bits, up to 32. */
static inline uint32_t wire_bits(Wire *wire, uint32_t value, int count) {
    if (wire_is_reading(wire)) {
        return v1_wire_read_bits(wire, count);
    }
    value &= (uint32_t)((UINT64_C(1) << count) - 1);
    wire->pending |= (uint64_t)value << wire->pending_count;
    wire->pending_count += count;
    if (wire->pending_count >= 32) {
        v1_wire_drain(wire);
    }
    return value;
}

static inline bool wire_flag(Wire *wire, bool value) {
    return wire_bits(wire, value, 1);
}

uint64_t v1_wire_u64(Wire *wire, uint64_t value);

/* In as few bits as the range needs, which must be at most 32. */
int64_t v1_wire_range(Wire *wire, int64_t value, int64_t lowest, int64_t highest);

/* An exponential Golomb code: small values are short. Those below 2^`order` take `order` + 1 bits. */
#define WIRE_NUMBER_LIMIT (UINT64_C(1) << 56)
uint64_t v1_wire_number(Wire *wire, uint64_t value, int order);

/* The same for either sign. */
int64_t v1_wire_signed(Wire *wire, int64_t value, int order);

/* One bit if it equals `base`, else its difference. Either way it must lie from 0 to `highest`. */
int64_t v1_wire_change(Wire *wire, int64_t value, int64_t base, int64_t highest);

/* A string that fits `size` with its closing zero. */
void v1_wire_text(Wire *wire, char *text, size_t size);

/* These assign to a field of any integer type. */
#define WIRE_BITS(wire, field, count) ((field) = (__typeof__(field))wire_bits(wire, (uint32_t)(field), count))
#define WIRE_FLAG(wire, field) ((field) = wire_flag(wire, field))
#define WIRE_U64(wire, field) ((field) = v1_wire_u64(wire, field))
#define WIRE_RANGE(wire, field, lowest, highest)                                                             \
    ((field) = (__typeof__(field))v1_wire_range(wire, (int64_t)(field), lowest, highest))
#define WIRE_CHANGE(wire, field, base, highest)                                                              \
    ((field) = (__typeof__(field))v1_wire_change(wire, (int64_t)(field), (int64_t)(base), highest))
#define WIRE_NUMBER(wire, field, highest) WIRE_CHANGE(wire, field, 0, highest)
#define WIRE_TEXT(wire, field) v1_wire_text(wire, field, sizeof(field))
