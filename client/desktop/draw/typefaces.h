/* The open font files: which of them draws a character, and the pictures of their glyphs. */
#pragma once

#include "common/base/problem.h"

#include <hb.h>
#include <stddef.h>
#include <stdint.h>

/* Places and advances are in these parts of a pixel. */
#define SUBPIXELS 64

typedef struct Typeface Typeface;
typedef struct Typefaces Typefaces;

/* The named font comes first, then the game's usual one, then the system's. Returns NULL on failure. */
Typefaces *typefaces_open(const char *font_path, Problem *problem);
void typefaces_close(Typefaces *faces);

/* For one letter with its marks, or one emoji. `before` drew the letter before it in the same word, or is
 * NULL. If no font has it, this gives the first, which draws a box. */
Typeface *typefaces_choose(Typefaces *faces, const uint32_t *cluster, size_t length, Typeface *before);

/* In pixels. They are the first font's, so that a line is as high in any script. */
typedef struct LineMetrics {
    int ascent, height, spacing;
} LineMetrics;

LineMetrics typefaces_metrics(const Typefaces *faces, int pixels);

/* Lasts until the face is next used at another size. */
hb_font_t *typeface_shaper(Typeface *face, int pixels);

typedef struct GlyphPicture {
    int left, top; /* From the pen, with y downward. */
    int width, height;
    uint8_t *coverage; /* At most one of these two is set. */
    uint32_t *colours; /* ARGB, with the colour multiplied by its alpha. */
} GlyphPicture;

/* `shift` is how many subpixels the pen is to the right of a whole pixel. Lasts until the next call. */
const GlyphPicture *typefaces_glyph(Typefaces *faces, Typeface *face, int pixels, uint32_t glyph, int shift);
