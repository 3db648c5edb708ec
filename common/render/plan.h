/* A frame as it is handed to the kernel, which draws it in bands of square tiles. */
#pragma once

#include "common/render/faces.h"
#include "common/render/grade.h"
#include "common/render/light_map.h"
#include "common/render/renderer.h"
#include "common/render/shapes.h"

#include <string.h>

#define TILE 16

/* Which of 64 neighbours in the frame's list of solids, glows or decals reach into each band. */
typedef struct BandBits {
    uint64_t bands[FRAME_SIDE_MAX / TILE];
} BandBits;

/* In each frame, `number` counts up from 0. */
static inline void band_list_add(BandBits *list, const Viewport *view, int number, Bounds bounds) {
    uint64_t *bands = list[number / 64].bands;
    if (number % 64 == 0) {
        memset(bands, 0, (size_t)(view->height + TILE - 1) / TILE * sizeof *bands);
    }
    for (int band = bounds.top / TILE; band * TILE < bounds.bottom; band++) {
        bands[band] |= UINT64_C(1) << number % 64;
    }
}

/* The dither repeats after so many pixels. */
#define DITHER_SIDE 8

#define SOLIDS_MAX 4096
#define GLOWS_MAX 2048

/* The walls in TILE neighbouring columns. */
typedef struct Strip {
    _Alignas(64) float depth[TILE];
    float nearness[TILE];          /* 1 / depth. */
    float top[TILE], bottom[TILE]; /* In rows of the frame. */
    int32_t texels[TILE];          /* Where the column of the texture starts in the atlas. */
    float texels_per_row[TILE];
    float filtered_top[TILE]; /* As `top` in the columns that are close enough to be filtered, and infinite in
                                 others. */
    float aside[TILE];        /* From the middle of that column of texels, in texels. */
    float facing[TILE];       /* The ray's part along the wall's normal. */
    float raking[TILE];       /* Its part along the wall. */
    float tint[3][TILE];
    float lamps[3][TILE]; /* From the light map. */
    float highest_top, lowest_top, highest_bottom, lowest_bottom, deepest, shallowest;
    float clear_depth; /* In the first strip of a longest stretch: of the nearest wall in it or beside it. */
    bool is_any_filtered, is_all_filtered;
} Strip;

/* The light that does not come from the light map. */
typedef struct Lighting {
    Vec torch; /* The viewer's own. */
    float reach;
    float spill; /* The share of it that falls far from the aim. */
    Vec gloom;   /* Falls everywhere. */
    float lamps_on_solids;
} Lighting;

typedef struct Plan {
    Viewport view;
    Lighting lighting;
    SceneDarkness darkness;
    Grade grade;
    Tick tick;
    bool no_flashes;
    uint32_t backcloth;
    SceneWeapon weapon;
    const uint32_t *texels;
    /* 0 to 63 in each half of a word, with the bits above that `lit` wants for red and blue, and for green.
     */
    _Alignas(64) uint32_t dither[2][TILE][TILE];
    int light_rows; /* The light on walls is found every so many rows: TILE times a power of two. */
    Face *faces;
    int face_count;
    Strip *strips;
    int strip_count;
    int solid_count, glow_count; /* Both lists run from far to near. */
    int decal_count;
    CellGrid grid;
    LightMap lights;
    BandBits band_solids[SOLIDS_MAX / 64], band_glows[GLOWS_MAX / 64];
    Solid solids[SOLIDS_MAX];
    Glow glows[GLOWS_MAX];
    BandBits band_decals[(SCENE_MARKS_MAX + 63) / 64];
    Decal decals[SCENE_MARKS_MAX];
} Plan;

/* Solids are small, and fill squarish blocks of pixels better than rows. A block is this wide. */
#define BLOCK_WIDTH 4
#define PAIRS (TILE / 2)

/* The nearest thing at each pixel of a few columns of a band, and which solid that is, if any.
 * Rows go in pairs: row y is at [y % 2][y / 2]. */
typedef struct DepthBlock {
    _Alignas(
        64) float nearness[2][PAIRS][BLOCK_WIDTH]; /* 1 / depth, with the solid's tag in the lowest bits. */
} DepthBlock;

/* The light on a strip of wall, in the kernel's form, over `light_rows` rows. */
typedef struct StripLight {
    _Alignas(64) uint32_t first[3][TILE];
    uint32_t step[3][TILE];
    uint32_t rake[TILE];
    bool glints;
} StripLight;

/* A filtered strip is shaded in so many of every `light_rows`. */
#define SAMPLE_ROWS 16

/* Their colours, before dithering. */
typedef struct StripSamples {
    _Alignas(64) uint32_t rows[SAMPLE_ROWS][2][TILE];
    uint32_t skew[TILE]; /* Keeps neighbouring strips out of the same sets of the cache. */
} StripSamples;

/* TILE rows of pixels, in whole tiles, and one thread's room to work on them. */
typedef struct Band {
    int top;
    uint32_t *pixels;
    ptrdiff_t stride;
    float slopes[TILE];       /* How far the ray through each row climbs for each cell of depth. */
    float plane_depths[TILE]; /* Of the floor or the ceiling in each row. */
    float plane_nearness[2][PAIRS][BLOCK_WIDTH]; /* The same, as a DepthBlock holds them. */
    DepthBlock *depths;
    bool *has_depths; /* Only tiles that a solid touches have their depths filled in. */
    StripLight *strip_lights;
    StripSamples *strip_samples;
    bool *has_light; /* Bands that share their `light_rows` must be drawn in order, on the same memory. */
} Band;

typedef struct Kernel {
    const char *name;
    void (*measure_walls)(Plan *plan); /* Turns faces into strips. */
    void (*light)(Plan *plan);         /* Puts the finished light map on strips and solids. */
    void (*draw_band)(const Plan *plan, Band *band);
} Kernel;

extern const Kernel kernel_baseline, kernel_avx2, kernel_avx512;
