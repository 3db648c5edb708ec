/* Numbers on the wire, most significant byte first, at any alignment. */
#pragma once

#include <stdint.h>

static inline uint16_t load_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t load_u32(const uint8_t *bytes) {
    return (uint32_t)load_u16(bytes) << 16 | load_u16(bytes + 2);
}

static inline void store_u16(uint8_t *bytes, uint16_t value) {
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}

static inline void store_u32(uint8_t *bytes, uint32_t value) {
    store_u16(bytes, (uint16_t)(value >> 16));
    store_u16(bytes + 2, (uint16_t)value);
}

/* These two put the least significant byte first. */
static inline void store_u32_le(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline uint32_t load_u32_le(const uint8_t *bytes) {
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}
