/* Integer maths for the simulation, which must give the same bits on every compiler and CPU. */
#pragma once

#include <stdint.h>

_Static_assert((-3 >> 1) == -2, "right shifts must keep the sign");

/* 16 whole bits and 16 of fraction. */
typedef int32_t Fixed;

#define FIXED_ONE 65536
#define FIXED_RATIO(numerator, denominator) ((Fixed)((int64_t)(numerator)*FIXED_ONE / (denominator)))

/* 65,536 steps to the turn. 0 is east (+x) and a quarter turn is south (+y): clockwise on a map. */
typedef uint16_t Angle;

#define ANGLE_QUARTER 16384
#define ANGLE_HALF 32768

/* Rounds toward zero, so that mirrored inputs give mirrored results. */
static inline Fixed fixed_mul(Fixed a, Fixed b) {
    return (Fixed)((int64_t)a * b / FIXED_ONE);
}

static inline Fixed fixed_div(Fixed a, Fixed b) {
    return (Fixed)((int64_t)a * FIXED_ONE / b);
}

/* With 32 bits of fraction, as fixed_root takes it. */
static inline int64_t fixed_square(Fixed value) {
    return (int64_t)value * value;
}

/* The shortest turn from one angle to another; positive is to the right. */
static inline int32_t angle_turn(Angle from, Angle to) {
    return (int16_t)(to - from);
}

/* The sine, with 30 bits of fraction, of a phase with 2^32 steps to the turn. */
static inline int32_t fine_sine(uint32_t phase) {
    /* Fold onto the quarter turns either side of zero, where six terms of Taylor's series err by 6e-8. */
    int64_t x = (int32_t)((phase + (1U << 30)) >> 31 ? (1U << 31) - phase : phase);
    int64_t square = x * x >> 30;
    int64_t sum = 172272 - (3864 * square >> 30);
    sum = 5026995 - (sum * square >> 30);
    sum = 85569306 - (sum * square >> 30);
    sum = 693598668 - (sum * square >> 30);
    sum = 1686629713 - (sum * square >> 30);
    return (int32_t)(sum * x >> 30);
}

static inline Fixed fixed_sin(Angle angle) {
    return (fine_sine((uint32_t)angle << 16) + (1 << 13)) >> 14;
}

static inline Fixed fixed_cos(Angle angle) {
    return fixed_sin((Angle)(angle + ANGLE_QUARTER));
}

/* The square root, rounded down, of a value from 0 to 2^62 - 1 with 32 bits of fraction. */
Fixed fixed_root(int64_t square);

/* The direction of (x, y), to within a tenth of a degree. */
Angle fixed_atan2(Fixed y, Fixed x);

/* 2 to a power from 0 to 14, to within 0.02%. */
Fixed fixed_exp2(Fixed power);

/* For constants only, which the compiler works out the same way everywhere. */
#define CELLS(count) ((Fixed)((count)*FIXED_ONE))
