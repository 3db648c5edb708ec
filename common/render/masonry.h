/* What the patterns are made of: noise, ways to cut a surface into stones, and a few finishes. Lengths are in
 * texels, and everything repeats after TEXTURE_SIZE. */
#pragma once

#include "common/render/materials.h"
#include "common/render/vec.h"

typedef struct ValueNoise {
    float cloud[TEXTURE_SIZE][TEXTURE_SIZE];
    float white[TEXTURE_SIZE];
} ValueNoise;

/* On a wall, v grows downward. */
typedef struct TexturePoint {
    const ValueNoise *noise;
    float u, v;
} TexturePoint;

/* The paint for one texel. */
typedef struct SurfaceSample {
    Vec colour;
    float height;
    float gloss; /* 0 to 1. */
} SurfaceSample;

/* The stone, brick or plank that a point lies on. */
typedef struct MasonryPiece {
    float inset; /* From its edge. */
    int number;
} MasonryPiece;

void noise_fill(ValueNoise *noise);

/* About -1 to 1, in blots some 64 / `repeat` texels wide on each axis. Each `layer` is different. */
static inline float cloud(TexturePoint spot, int repeat_u, int repeat_v, int layer) {
    int u = (int)spot.u * repeat_u + layer * 97;
    int v = (int)spot.v * repeat_v + layer * 57;
    return spot.noise->cloud[u & (TEXTURE_SIZE - 1)][v & (TEXTURE_SIZE - 1)];
}

/* 0 to 1, and the same for the same number. */
static inline float white_noise(TexturePoint spot, int number) {
    return spot.noise->white[number & (TEXTURE_SIZE - 1)];
}

/* Positive inside a rectangle that is given by its middle and half its sides. */
static inline float inset_in_box(TexturePoint spot, float u, float v, float half_width, float half_height) {
    return least(half_width - fabsf(spot.u - u), half_height - fabsf(spot.v - v));
}

static inline float distance_from(TexturePoint spot, float u, float v) {
    return sqrtf((spot.u - u) * (spot.u - u) + (spot.v - v) * (spot.v - v));
}

/* The signed way to the nearest multiple of `period`. */
static inline float off_grid(float value, float period) {
    return (fraction(value / period + 0.5F) - 0.5F) * period;
}

/* Staggered rows. `unevenness`, 0 to 1, varies the lengths. */
MasonryPiece courses(TexturePoint spot, int per_row, int rows, float unevenness);

/* Irregular stones that fit together. */
MasonryPiece voronoi_stones(TexturePoint spot, int across, int down);

/* Each piece is a blend of the two colours, with edges rounded over `bevel`, set in dark mortar. */
SurfaceSample stone(TexturePoint spot, MasonryPiece piece, uint32_t colour, uint32_t other_colour,
                    float bevel, float roughness);

/* The grain runs along v. */
SurfaceSample wood(TexturePoint spot, MasonryPiece piece, uint32_t colour);

SurfaceSample marble(TexturePoint spot, uint32_t colour, uint32_t vein_colour);

/* Lays metal, which casts a little shadow, wherever `inset` is positive. */
SurfaceSample inlay(SurfaceSample under, TexturePoint spot, float inset, uint32_t colour);

/* Darkens toward `strength` at a distance of 0 from a crease. */
static inline SurfaceSample shadowed(SurfaceSample sample, float distance, float reach, float strength) {
    float shade = bound(1 - distance / reach, 0, 1);
    sample.colour = vec_scale(sample.colour, 1 - strength * shade * shade);
    return sample;
}

/* What a material looks like at one point. In patterns.c. */
SurfaceSample pattern_sample(Material material, TexturePoint spot);

/* Also there: the rim of a door and the crack between its leaves, and a portcullis with spikes at its foot.
 */
SurfaceSample pattern_door_frame(SurfaceSample door, TexturePoint spot, uint32_t colour);
SurfaceSample pattern_bars(SurfaceSample door, TexturePoint spot);
