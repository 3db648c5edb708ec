/* A frame as it is handed to the kernel, which draws it in bands of square tiles. */
#pragma once

#include "common/render/faces.h"
#include "common/render/light_map.h"
#include "common/render/shapes.h"

#define TILE 16

#define SOLIDS_MAX 4096
#define GLOWS_MAX 2048

/* The walls in TILE neighbouring columns. */
typedef struct Strip {
    _Alignas(64) float depth[TILE];
    float top[TILE], bottom[TILE]; /* In rows of the frame. */
    int32_t texels[TILE];          /* Where the column of the texture starts in the atlas. */
    float texels_per_row[TILE];
    float facing[TILE]; /* The ray's part along the wall's normal. */
    float raking[TILE]; /* Its part along the wall. */
    float tint[3][TILE];
    float lamps[3][TILE]; /* From the light map. */
    float highest_top, lowest_top, highest_bottom, lowest_bottom, deepest;
} Strip;

/* The last step for each pixel: (pixel XOR flip) * scale + lift. */
typedef struct Grade {
    bool active;
    uint32_t flip;
    Vec scale, lift;
} Grade;

typedef struct Plan {
    View view;
    Vec torch, gloom;
    Grade grade;
    const uint32_t *texels;
    _Alignas(64) uint32_t dither[TILE][TILE]; /* 0 to 63, in both halves. */
    Face *faces;
    int face_count;
    Strip *strips;
    int strip_count;
    int solid_count, glow_count; /* Both lists run from far to near. */
    Grid grid;
    LightMap lights;
    Solid solids[SOLIDS_MAX];
    Glow glows[GLOWS_MAX];
} Plan;

typedef struct DepthTile {
    _Alignas(64) float depth[TILE][TILE];
} DepthTile;

/* TILE rows of pixels, in whole tiles, and one thread's room to work on them. */
typedef struct Band {
    int top;
    uint32_t *pixels;
    ptrdiff_t stride;
    DepthTile *depths;
    bool *has_depths; /* Only tiles that a solid touches have their depths filled in. */
} Band;

typedef struct Kernel {
    const char *name;
    void (*measure_walls)(Plan *plan); /* Turns faces into strips. */
    void (*light)(Plan *plan);         /* Puts the finished light map on strips and solids. */
    void (*draw_band)(const Plan *plan, const Band *band);
} Kernel;

extern const Kernel kernel_baseline, kernel_avx2, kernel_avx512;
