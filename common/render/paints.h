/* The paints that models share. */
#pragma once

#include "common/render/shapes.h"

static const Paint paint_gold = {
    .colour = 0xd8a038, .gloss = 1.3F, .glow = 0.06F, .substance = SUBSTANCE_BRASS};
static const Paint paint_brass = {.colour = 0xa88040, .gloss = 1, .substance = SUBSTANCE_BRASS};
static const Paint paint_steel = {.colour = 0x8894a8, .gloss = 1.1F, .substance = SUBSTANCE_STEEL};
static const Paint paint_iron = {.colour = 0x484c58, .gloss = 0.7F, .substance = SUBSTANCE_IRON};
static const Paint paint_leather = {.colour = 0x583c28, .gloss = 0.2F, .substance = SUBSTANCE_LEATHER};
static const Paint paint_wood = {.colour = 0x7c5230, .gloss = 0.15F, .substance = SUBSTANCE_WOOD};
static const Paint paint_bone = {
    .colour = 0xe4d8b8, .gloss = 0.3F, .glow = 0.04F, .substance = SUBSTANCE_BONE};
static const Paint paint_stone = {.colour = 0x8c867c, .gloss = 0.1F, .substance = SUBSTANCE_STONE};
static const Paint paint_void = {.colour = 0x08060a};

/* In any colour, with the gloss that the substance usually has. The grain of wood, fur and steel runs along a
 * solid's longest axis. */
static inline Paint paint_of(Substance substance, uint32_t colour) {
    static const float glosses[SUBSTANCE_COUNT] = {
        [SUBSTANCE_PLAIN] = 0.08F, [SUBSTANCE_STONE] = 0.1F,    [SUBSTANCE_BONE] = 0.3F,
        [SUBSTANCE_CLOTH] = 0.03F, [SUBSTANCE_LEATHER] = 0.25F, [SUBSTANCE_WOOD] = 0.15F,
        [SUBSTANCE_IRON] = 0.7F,   [SUBSTANCE_STEEL] = 1.1F,    [SUBSTANCE_BRASS] = 1,
        [SUBSTANCE_HIDE] = 0.3F,   [SUBSTANCE_FUR] = 0.05F,     [SUBSTANCE_CHITIN] = 0.9F,
        [SUBSTANCE_FUNGUS] = 0.2F, [SUBSTANCE_CRYSTAL] = 1.5F};
    return (Paint){.colour = colour,
                   .gloss = glosses[substance],
                   .glow = substance == SUBSTANCE_EMBER ? 1 : 0,
                   .substance = substance};
}

static inline Paint paint_matte(uint32_t colour) {
    return paint_of(SUBSTANCE_PLAIN, colour);
}

/* Dyed a player's colour, and darkened to belong in the maze. */
static inline Paint paint_cloth(uint32_t colour) {
    Paint cloth = paint_of(SUBSTANCE_CLOTH, (colour >> 1 & 0x7f7f7f) + (colour >> 3 & 0x1f1f1f));
    cloth.glow = 0.08F;
    return cloth;
}

static inline Paint paint_shining(uint32_t colour) {
    return (Paint){.colour = colour, .glow = 1};
}

static inline Paint paint_striped(Paint paint, Vec stripes) {
    paint.stripes = stripes;
    return paint;
}
