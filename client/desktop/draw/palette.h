/* The interface's colours, as 0xAARRGGBB: torchlight on soot. */
#pragma once

#include <stdint.h>

typedef uint32_t Colour;

#define INK_PARCHMENT 0xffefe4cdU
#define INK_DIM 0xffbcb09aU
#define INK_FAINT 0xff5f574cU
#define INK_TITLE 0xffffe39aU
#define INK_FLAME 0xffffc45cU
#define INK_EMBER 0xffe0742aU
#define INK_BLOOD 0xffe8463cU
#define INK_MOSS 0xff86d47eU
#define INK_SPRING 0xff72c8f0U
#define INK_GLOAM 0xffc08cffU
#define INK_SOOT 0xff0a0807U
#define INK_PANEL 0xec0d0a09U
#define INK_BAND 0xc40a0807U
#define INK_SHADE 0xa00a0807U

/* Multiplies the opacity by a share from 0 to 1. */
static inline Colour colour_faded(Colour colour, float share) {
    float kept = share < 0 ? 0 : share > 1 ? 1 : share;
    return (colour & 0xffffffU) | (Colour)((float)(colour >> 24) * kept) << 24;
}

static inline Colour colour_opaque(uint32_t rgb) {
    return rgb | 0xff000000U;
}
