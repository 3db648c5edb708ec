/* Shapes and finishes that several patterns use. An inset is a distance in texels, which is positive inside a
 * shape. */
#pragma once

#include "common/render/masonry.h"

#define SIDE ((float)TEXTURE_SIZE)
#define POST ((float)POST_TEXELS)

/* Of the wall between two posts. */
#define MIDDLE ((POST + SIDE) / 2)
#define HALF_SPAN ((SIDE - POST) / 2)

#define GOLD 0xf0be50
#define IRON 0x60636c
#define BONE 0xe6dcc0

static inline TexturePoint turned(TexturePoint spot) {
    return (TexturePoint){spot.noise, spot.v, spot.u};
}

/* The same noise, at other coordinates. */
static inline TexturePoint point_at(TexturePoint spot, float u, float v) {
    return (TexturePoint){spot.noise, u, v};
}

static inline MasonryPiece planks(TexturePoint spot, float width) {
    return (MasonryPiece){fabsf(off_grid(spot.u, width)), (int)(spot.u / width) * 3};
}

/* Squares in line with each other. */
static inline MasonryPiece tiles(TexturePoint spot, float side) {
    return (MasonryPiece){least(fabsf(off_grid(spot.u, side)), fabsf(off_grid(spot.v, side))),
                          (int)(spot.u / side) * 7 + (int)(spot.v / side) * 37};
}

/* From -0.5 to 0.5, clockwise from the right. */
static inline float turns_about(TexturePoint spot, float u, float v) {
    return atan2f(spot.v - v, spot.u - u) / TURN_RADIANS;
}

static inline SurfaceSample stained(SurfaceSample sample, uint32_t colour, float share) {
    sample.colour = vec_mix(sample.colour, rgb(colour), share);
    return sample;
}

static inline SurfaceSample dimmed(SurfaceSample sample, float factor) {
    sample.colour = vec_scale(sample.colour, factor);
    return sample;
}

/* An opening with a round head, which starts to curve at `spring`. */
float inset_in_arch(TexturePoint spot, float u, float spring, float half_width, float sill);

/* A line with round ends, through (u, v) and reaching `du` and `dv` to each side of it. */
float inset_in_rod(TexturePoint spot, float u, float v, float du, float dv, float radius);

/* With no joints: rock, earth, cloth or cast metal. */
SurfaceSample mottled(TexturePoint spot, uint32_t colour, uint32_t other_colour, float roughness,
                      float gloss);

/* Lays `top` over `under`, with edges rounded over `bevel` and a shadow round them. */
SurfaceSample raised(SurfaceSample under, float inset, float bevel, SurfaceSample top);

/* Cuts a hollow, in which `back` shows. */
SurfaceSample recessed(SurfaceSample face, float inset, float depth, SurfaceSample back);

/* `du` and `dv` are the way from its middle. */
SurfaceSample riveted(SurfaceSample sample, float du, float dv);

SurfaceSample mossy(SurfaceSample sample, TexturePoint spot, float amount);

/* An iron band along u, with rivets. */
SurfaceSample strapped(SurfaceSample sample, TexturePoint spot, float v, uint32_t colour);

/* `du` and `dv` are the way from its brow. At a `size` of 1 it is 36 texels wide. */
SurfaceSample skull(SurfaceSample sample, TexturePoint spot, float du, float dv, float size);
