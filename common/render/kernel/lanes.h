/* Vectors as wide as the instruction set allows. This wraps only what the compiler's vector types lack. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512BW__)
#define LANES 16
#define X86(name) _mm512_##name
#define X86_INTS __m512i
#elif defined(__AVX2__)
#define LANES 8
#define X86(name) _mm256_##name
#define X86_INTS __m256i
#elif defined(__SSE2__)
#define LANES 4
#define X86(name) _mm_##name
#define X86_INTS __m128i
#else
#define LANES 4
#endif

#ifdef X86
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

#define UNROLLED _Pragma("GCC unroll 16")

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4))); /* Also the result of a comparison. */
typedef uint32_t Words __attribute__((vector_size(LANES * 4)));
typedef uint16_t Halves __attribute__((vector_size(LANES * 4)));

INLINE Floats floats(float value) {
    return value - (Floats){0};
}

INLINE Words words(uint32_t value) {
    return value + (Words){0};
}

INLINE Floats load_floats(const float *from) {
    Floats loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE Words load_words(const void *from) {
    Words loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void store_floats(float *to, Floats value) {
    memcpy(to, &value, sizeof value);
}

INLINE void store_words(void *to, Words value) {
    memcpy(to, &value, sizeof value);
}

INLINE Floats lane_numbers(void) {
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_floats(numbers);
}

/* Rounds toward zero. */
INLINE Ints to_ints(Floats value) {
    return __builtin_convertvector(value, Ints);
}

INLINE Floats to_floats(Ints value) {
    return __builtin_convertvector(value, Floats);
}

/* Bit by bit. */
INLINE Words choose_words(Ints mask, Words yes, Words no) {
#if LANES == 16
    return (Words)_mm512_ternarylogic_epi32((__m512i)mask, (__m512i)yes, (__m512i)no, 0xca);
#else
    return ((Words)mask & yes) | (~(Words)mask & no);
#endif
}

INLINE Floats choose(Ints mask, Floats yes, Floats no) {
    return (Floats)choose_words(mask, (Words)yes, (Words)no);
}

/* choose(a < b, yes, no), which GCC would do the long way round with AVX-512. */
INLINE Floats if_less(Floats a, Floats b, Floats yes, Floats no) {
#if LANES == 16
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), no, yes);
#else
    return choose(a < b, yes, no);
#endif
}

/* choose(a == b, yes, no), likewise. */
INLINE Words if_equal(Words a, Words b, Words yes, Words no) {
#if LANES == 16
    return (Words)_mm512_mask_blend_epi32(_mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b), (__m512i)no,
                                          (__m512i)yes);
#else
    return choose_words(a == b, yes, no);
#endif
}

/* From the nearest whole number, for values under 2^22. Adding the constant leaves no bits for a fraction. */
INLINE Floats off_whole(Floats value) {
    return value - (value + 0x1.8p23F - 0x1.8p23F);
}

INLINE Floats magnitude(Floats value) {
    return (Floats)((Words)value & 0x7fffffffU);
}

INLINE Floats lesser(Floats a, Floats b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE Floats greater(Floats a, Floats b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

/* Not-a-number becomes `lowest`. */
INLINE Floats within(Floats value, float lowest, float highest) {
    return lesser(greater(value, floats(lowest)), floats(highest));
}

/* 1 / sqrt(value), to 11 bits or better. */
INLINE Floats inverse_root(Floats value) {
#if LANES == 16
    return _mm512_rsqrt14_ps(value);
#elif defined(X86)
    return X86(rsqrt_ps)(value);
#else
    for (int i = 0; i < LANES; i++) {
        value[i] = 1 / sqrtf(value[i]);
    }
    return value;
#endif
}

/* 1 / value, to 11 bits or better. */
INLINE Floats inverse(Floats value) {
#if LANES == 16
    return _mm512_rcp14_ps(value);
#elif defined(X86)
    return X86(rcp_ps)(value);
#else
    return 1 / value;
#endif
}

INLINE Floats root_or_nan(Floats value) {
    return value * inverse_root(value);
}

/* Near zero for a negative value. */
INLINE Floats root(Floats value) {
    return root_or_nan(greater(value, floats(1e-20F)));
}

INLINE bool any(Ints mask) {
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(X86)
    return X86(movemask_ps)((Floats)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

/* any(a < b), which GCC would do the long way round with AVX-512. */
INLINE bool any_less(Floats a, Floats b) {
#if LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ) != 0;
#else
    return any(a < b);
#endif
}

/* any((a == value) | (b == value)), likewise. */
INLINE bool either_equals(Words a, Words b, Words value) {
#if LANES == 16
    return !_kortestz_mask16_u8(_mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)value),
                                _mm512_cmpeq_epi32_mask((__m512i)b, (__m512i)value));
#else
    return any((a == value) | (b == value));
#endif
}

/* a * b / 65536. */
INLINE Halves scaled(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(mulhi_epu16)((X86_INTS)a, (X86_INTS)b);
#else
    typedef uint32_t Wide __attribute__((vector_size(LANES * 8)));
    return __builtin_convertvector(__builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide) >> 16,
                                   Halves);
#endif
}

/* The same, with both taken as signed. */
INLINE Halves signed_scaled(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(mulhi_epi16)((X86_INTS)a, (X86_INTS)b);
#else
    typedef int16_t Narrow __attribute__((vector_size(LANES * 4)));
    typedef int32_t Wide __attribute__((vector_size(LANES * 8)));
    return __builtin_convertvector(
        __builtin_convertvector((Narrow)a, Wide) * __builtin_convertvector((Narrow)b, Wide) >> 16, Halves);
#endif
}

/* Each word's high half, in both of its halves. */
INLINE Halves high_halves(Words value) {
#if LANES >= 8
    Words order = ((Words)to_ints(lane_numbers()) & 3) * 0x04040404U + 0x03020302U;
    return (Halves)X86(shuffle_epi8)((X86_INTS)value, (X86_INTS)order);
#else
    return (Halves)((value & 0xffff0000U) | value >> 16);
#endif
}

/* Keeps a constant in a register or on the stack. GCC would otherwise build it anew at each use. */
INLINE Words kept(Words value) {
#if LANES >= 8
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* a + b, stopping at 65535. */
INLINE Halves capped_sum(Halves a, Halves b) {
#ifdef X86
    return (Halves)X86(adds_epu16)((X86_INTS)a, (X86_INTS)b);
#else
    return (a + b) | (Halves)(a + b < a);
#endif
}

/* Byte by byte, stopping at 255. */
INLINE Words capped_byte_sum(Words a, Words b) {
#ifdef X86
    return (Words)X86(adds_epu8)((X86_INTS)a, (X86_INTS)b);
#else
    typedef uint8_t Bytes __attribute__((vector_size(LANES * 4)));
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Words)sum | (Words)(sum < (Bytes)a);
#endif
}

/* Byte by byte, rounding up. */
INLINE Words byte_average(Words a, Words b) {
#ifdef X86
    return (Words)X86(avg_epu8)((X86_INTS)a, (X86_INTS)b);
#else
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7fU);
#endif
}

INLINE float smallest(Floats value) {
#if LANES == 16
    return _mm512_reduce_min_ps(value);
#else
    float found = value[0];
    for (int i = 0; i < LANES; i++) {
        found = value[i] < found ? value[i] : found;
    }
    return found;
#endif
}

INLINE Words gather(const uint32_t *table, Ints index) {
#if LANES == 16
/* Unoptimised, gcc makes this a macro whose own mask changes sign. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
    return (Words)_mm512_i32gather_epi32((__m512i)index, table, 4);
#pragma GCC diagnostic pop
#elif LANES == 8
    return (Words)_mm256_i32gather_epi32((const int *)table, (__m256i)index, 4);
#else
    return (Words){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

/* The lanes of `from` that the indices name. They wrap. */
INLINE Words pick(Words from, Ints index) {
#if LANES == 16
    return (Words)_mm512_permutexvar_epi32((__m512i)index, (__m512i)from);
#elif LANES == 8
    return (Words)_mm256_permutevar8x32_epi32((__m256i)from, (__m256i)index);
#else
    index &= 3;
    return (Words){from[index[0]], from[index[1]], from[index[2]], from[index[3]]};
#endif
}

/* A gather from the LANES words at `run`, for a tenth of the cost. */
INLINE Words pick_from_run(const uint32_t *run, Ints index) {
    return LANES > 4 ? pick(load_words(run), index) : gather(run, index & 3);
}

#if LANES >= 8
INLINE __m256i load_two_lines(const uint32_t *line, ptrdiff_t stride) {
    return _mm256_loadu2_m128i((const __m128i *)(line + stride), (const __m128i *)line);
}
#endif

/* Each group of four lanes, from places `stride` words apart. */
INLINE Words load_groups(const void *from, ptrdiff_t stride) {
#if LANES == 16
    __m512i upper = _mm512_castsi256_si512(load_two_lines(from, stride));
    return (Words)_mm512_inserti64x4(upper, load_two_lines((const uint32_t *)from + 2 * stride, stride), 1);
#elif LANES == 8
    return (Words)load_two_lines(from, stride);
#else
    (void)stride;
    return load_words(from);
#endif
}

INLINE void store_groups(uint32_t *to, ptrdiff_t stride, Words value) {
    UNROLLED for (int i = 0; i < LANES; i += 4) {
        typedef uint32_t Group __attribute__((vector_size(16)));
        union {
            Words all;
            Group groups[LANES / 4];
        } split = {value};
        memcpy(to + i / 4 * stride, &split.groups[i / 4], sizeof(Group));
    }
}

/* A patch of 4 by 4 words, from which to pick several times. */
typedef struct Patch {
#if LANES == 16
    Words all;
#else
    const uint32_t *first;
    ptrdiff_t stride;
#endif
} Patch;

INLINE Patch load_patch(const uint32_t *first, ptrdiff_t stride) {
#if LANES == 16
    return (Patch){load_groups(first, stride)};
#else
    return (Patch){first, stride};
#endif
}

/* An index is 4 * line + word, and under 16. */
INLINE Words pick_from_patch(Patch patch, Ints index) {
#if LANES == 16
    return (Words)_mm512_permutexvar_epi32((__m512i)index, (__m512i)patch.all);
#elif LANES == 8
    __m256i low = _mm256_permutevar8x32_epi32(load_two_lines(patch.first, patch.stride), (__m256i)index);
    __m256i high = _mm256_permutevar8x32_epi32(load_two_lines(patch.first + 2 * patch.stride, patch.stride),
                                               (__m256i)index);
    return (Words)_mm256_blendv_ps((__m256)low, (__m256)high, (__m256)((Words)index << 28));
#else
    return gather(patch.first, (index >> 2) * (int32_t)patch.stride + (index & 3));
#endif
}

/* Interleaves the low or the high halves of each group of four lanes. */
INLINE Words interleave(Words a, Words b, bool high) {
#ifdef X86
    return (Words)(high ? X86(unpackhi_epi32)((X86_INTS)a, (X86_INTS)b)
                        : X86(unpacklo_epi32)((X86_INTS)a, (X86_INTS)b));
#else
    return high ? (Words){a[2], b[2], a[3], b[3]} : (Words){a[0], b[0], a[1], b[1]};
#endif
}

/* The even or the odd groups of four lanes: those of `a`, then those of `b`. */
INLINE Words alternate_groups(Words a, Words b, bool odd) {
#if LANES == 16
    return (Words)(odd ? _mm512_shuffle_i32x4((__m512i)a, (__m512i)b, 0xdd)
                       : _mm512_shuffle_i32x4((__m512i)a, (__m512i)b, 0x88));
#elif LANES == 8
    return (Words)(odd ? _mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x31)
                       : _mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x20));
#else
    return odd ? b : a;
#endif
}

/* Transposes each 4 by 4 block, and then the blocks. */
INLINE void transpose(Words square[LANES]) {
    Words next[LANES];
    UNROLLED for (int round = 1; round < LANES; round *= 2) {
        UNROLLED for (int i = 0; i < LANES; i++) {
            int block = i / 4;
            int in_pair = (i & ~3) + i % 4 / 2;
            int in_blocks = (block * 8 + i % 4) % LANES;
            next[i] = round < 4 ? interleave(square[in_pair], square[in_pair + 2], i % 2)
                                : alternate_groups(square[in_blocks], square[(in_blocks + 4) % LANES],
                                                   i >= LANES / 2);
        }
        UNROLLED for (int i = 0; i < LANES; i++) {
            square[i] = next[i];
        }
    }
}
