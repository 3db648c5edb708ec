/* Seeded hashing and random numbers. Mazes and saves depend on these exact bits. Not for secrets. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HASH_STEP UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64's finaliser: one to one, and every input bit reaches every output bit. */
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    return hash_mix((hash + HASH_STEP) ^ (value * UINT64_C(0xd6e8feb86659fd93)));
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = hash_add(hash, ((const uint8_t *)bytes)[i]);
    }
    return hash;
}

/* Any value is a good seed: `Random random = {seed};` */
typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    random->state += HASH_STEP;
    return hash_mix(random->state);
}

/* From 0 to limit - 1. */
static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)(((random_next(random) >> 32) * limit) >> 32);
}

/* Both ends included. */
static inline int32_t random_between(Random *random, int32_t lowest, int32_t highest) {
    return lowest + (int32_t)random_below(random, (uint32_t)(highest - lowest) + 1);
}

static inline bool random_percent(Random *random, uint32_t percent) {
    return random_below(random, 100) < percent;
}
