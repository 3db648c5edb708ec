/* Turns a picture into characters, and characters back into pixels. Each character stands for a block of the
 * picture that is `side` pixels wide, an even number up to 16, and twice as tall. */
#pragma once

#include "common/render/renderer.h"

/* The least and most pixels across a painted glyph. */
#define GLYPH_WIDTH 6
#define GLYPH_WIDTH_MAX 128

char glyph_of_block(Frame picture, int side, int column, int row);

/* Paints one row of glyphs, each `width` by 2 * `width` pixels, as far as they fit the frame. */
void glyphs_paint_row(Frame frame, Frame picture, int side, int width, int row);
