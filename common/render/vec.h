/* Small float maths for the renderer. */
#pragma once

#include "common/render/scene.h"

#include <math.h>

/* A point, a direction, or red, green and blue. */
typedef struct Vec {
    float x, y, z;
} Vec;

#define VEC(x, y, z) ((Vec){(float)(x), (float)(y), (float)(z)})

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec vec_mul(Vec a, Vec b) {
    return (Vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec vec_scale(Vec a, float factor) {
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec vec_mix(Vec a, Vec b, float share) {
    return vec_add(a, vec_scale(vec_sub(b, a), share));
}

static inline float vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec vec_cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec_length(Vec a) {
    return sqrtf(vec_dot(a, a));
}

static inline Vec vec_unit(Vec a) {
    return vec_scale(a, 1 / sqrtf(vec_dot(a, a) + 1e-20F));
}

/* From 0xRRGGBB. */
static inline Vec rgb(uint32_t colour) {
    return vec_scale(VEC(colour >> 16 & 255, colour >> 8 & 255, colour & 255), 1.0F / 255);
}

/* Each part runs from 0 to 255. */
static inline uint32_t pixel_of(Vec colour) {
    return 0xff000000U | (uint32_t)colour.x << 16 | (uint32_t)colour.y << 8 | (uint32_t)colour.z;
}

/* Unlike fminf and fmaxf, these are one instruction. */
static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

/* Not-a-number becomes `lowest`. */
static inline float bound(float value, float lowest, float highest) {
    return least(most(value, lowest), highest);
}

static inline float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float ease(float from, float to, float value) {
    float share = bound((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* For values that fit an int. */
static inline float fraction(float value) {
    float part = value - (float)(int)value;
    return part < 0 ? part + 1 : part;
}

/* Near enough a sine, of a phase in turns. */
static inline float wave(float turns) {
    float x = 1 - 2 * fraction(turns);
    return 4 * x * (1 - fabsf(x));
}

/* From 0 to 1, and the same for the same pair. */
static inline float chance(uint64_t key, uint64_t index) {
    return (float)(hash_add(key, index) >> 40) / (1 << 24);
}
