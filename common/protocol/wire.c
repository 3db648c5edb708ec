#include "common/protocol/wire.h"

#include "common/base/bytes.h"
#include "common/base/text.h"

Wire wire_writer(uint8_t *buffer, size_t size) {
    return (Wire){.out = buffer, .size = size};
}

Wire wire_reader(const uint8_t *bytes, size_t size) {
    return (Wire){.in = bytes, .size = size};
}

void wire_drain(Wire *wire) {
    if (wire->pending_count >= 32 && wire->size - wire->used >= sizeof(uint32_t)) {
        store_u32_le(wire->out + wire->used, (uint32_t)wire->pending);
        wire->used += sizeof(uint32_t);
        wire->pending >>= 32;
        wire->pending_count -= 32;
        return;
    }
    for (; wire->pending_count >= 8; wire->pending_count -= 8, wire->pending >>= 8) {
        if (wire->used < wire->size) {
            wire->out[wire->used++] = (uint8_t)wire->pending;
        } else {
            wire->failed = true;
        }
    }
}

void wire_fill(Wire *wire) {
    if (wire->size - wire->used >= sizeof(uint32_t)) {
        wire->pending |= (uint64_t)load_u32_le(wire->in + wire->used) << wire->pending_count;
        wire->used += sizeof(uint32_t);
        wire->pending_count += 32;
        return;
    }
    for (; wire->used < wire->size; wire->pending_count += 8) {
        wire->pending |= (uint64_t)wire->in[wire->used++] << wire->pending_count;
    }
}

size_t wire_finish(Wire *wire) {
    if (wire_is_reading(wire)) {
        wire_require(wire, wire->used == wire->size && wire->pending_count < 8 && wire->pending == 0);
    } else {
        wire->pending_count += 7;
        wire_drain(wire);
    }
    return wire->failed ? 0 : wire->used;
}

static int bit_length(uint64_t value) {
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
}

static inline uint64_t wire_wide(Wire *wire, uint64_t value, int count) {
    if (count <= 32) {
        return wire_bits(wire, (uint32_t)value, count);
    }
    uint64_t low = wire_bits(wire, (uint32_t)value, 32);
    return (uint64_t)wire_bits(wire, (uint32_t)(value >> 32), count - 32) << 32 | low;
}

uint64_t wire_u64(Wire *wire, uint64_t value) {
    return wire_wide(wire, value, 64);
}

static int64_t checked(Wire *wire, int64_t value, int64_t lowest, int64_t highest) {
    wire_require(wire, value >= lowest && value <= highest);
    return wire->failed && wire_is_reading(wire) ? lowest : value;
}

int64_t wire_range(Wire *wire, int64_t value, int64_t lowest, int64_t highest) {
    uint32_t above = wire_bits(wire, (uint32_t)(value - lowest), bit_length((uint64_t)(highest - lowest)));
    return checked(wire, wire_is_reading(wire) ? lowest + above : value, lowest, highest);
}

/* Reads up to and including a one, and returns how many zeros came first. */
static int read_zeros(Wire *wire) {
    int zeros = 0;
    while (wire->pending == 0 && wire->used < wire->size && zeros < 64) {
        zeros += wire->pending_count;
        wire->pending_count = 0;
        wire_fill(wire);
    }
    wire_require(wire, wire->pending != 0);
    if (wire->failed) {
        return 0;
    }
    int count = __builtin_ctzll(wire->pending);
    wire->pending >>= count + 1;
    wire->pending_count -= count + 1;
    return zeros + count;
}

/* With 2^order added, a value is a one and `order + extra` more bits. `extra` goes first, as zeros and a one.
 */
uint64_t wire_number(Wire *wire, uint64_t value, int order) {
    uint64_t offset = UINT64_C(1) << order;
    int extra = 0;
    if (wire_is_reading(wire)) {
        extra = read_zeros(wire);
        wire_require(wire, extra == 0 || extra + order < bit_length(WIRE_NUMBER_LIMIT));
    } else if (value < WIRE_NUMBER_LIMIT) {
        extra = bit_length(value + offset) - 1 - order;
        wire_wide(wire, UINT64_C(1) << extra, extra + 1);
    } else {
        wire->failed = true;
    }
    if (wire->failed) {
        return wire_is_reading(wire) ? 0 : value;
    }
    return (wire_wide(wire, value + offset, extra + order) | offset << extra) - offset;
}

int64_t wire_signed(Wire *wire, int64_t value, int order) {
    uint64_t folded = wire_number(wire, (uint64_t)value << 1 ^ (uint64_t)(value >> 63), order);
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

int64_t wire_change(Wire *wire, int64_t value, int64_t base, int64_t highest) {
    bool changed = wire_flag(wire, value != base);
    return checked(wire, changed ? base + wire_signed(wire, value - base, 3) : base, 0, highest);
}

void wire_text(Wire *wire, char *text, size_t size) {
    size_t length = wire_is_reading(wire) ? 0 : strnlen(text, size - 1);
    WIRE_RANGE(wire, length, 0, (int64_t)size - 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)wire_bits(wire, (uint8_t)text[i], 8);
    }
    text[length] = '\0';
    wire_require(wire, strlen(text) == length);
}

void wire_clean_text(Wire *wire, char *text, size_t size) {
    wire_text(wire, text, size);
    if (wire_is_reading(wire)) {
        text_clean(text, size, text);
    }
}

void wire_chat_text(Wire *wire, char *text, size_t size) {
    wire_text(wire, text, size);
    if (wire_is_reading(wire)) {
        text_clean_chat(text, size, text);
    }
}
