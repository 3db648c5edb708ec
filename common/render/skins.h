/* The textures that solids wear, one for each substance, and the stamps of the marks that fights leave. */
#pragma once

#include "common/content/substance.h"
#include "common/render/masonry.h"

#define SKIN_SIZE_BITS 7
#define SKIN_SIZE (1 << SKIN_SIZE_BITS)

/* A skin's texel is 0xTTRRGGBB. Its colour multiplies the paint's, and this much leaves that unchanged. TT is
 * this much too where the surface is even, and more where it tilts toward the light. */
#define SKIN_ONE 128

/* One mip level. Its lines are SKIN_SIZE texels apart. */
typedef struct SkinLevel {
    const uint32_t *texels;
    int size;
} SkinLevel;

/* Paints them all, the first time that it is called. They last as long as the program. */
void skins_prepare(void);

/* The level for a texture whose whole width would cover so many pixels. */
SkinLevel skin_level(Substance substance, float pixels);

/* A stamp's texel is 0x00CCLLHH: how much it covers, how much it lightens, and how hot it is. */
SkinLevel stamp_level(Stamp stamp, float pixels);

typedef struct SkinSample {
    Vec colour;
    float height; /* In texels. */
} SkinSample;

/* What each looks like at one point. In skin_patterns.c. The grain runs along v. */
SkinSample skin_sample(Substance substance, TexturePoint spot);
Vec stamp_sample(Stamp stamp, TexturePoint spot);
