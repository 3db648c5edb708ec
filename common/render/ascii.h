/* The view as text, for a terminal or a file. Characters are taken to be twice as tall as they are wide. */
#pragma once

#include "common/render/renderer.h"

#define ASCII_SIDE_MAX 1000

/* Room for the text, with its line ends and closing zero. */
#define ASCII_TEXT_SIZE(columns, rows) (((size_t)(columns) + 1) * (size_t)(rows) + 1)

/* Writes `rows` lines of `columns` printable ASCII characters, each ended by '\n'. Denser is brighter. */
void renderer_draw_text(Renderer *renderer, const Scene *scene, int columns, int rows, char *text);

/* The rest is for the renderer. Each character stands for a block of a picture that is `side` pixels wide, an
 * even number up to 16, and twice as tall. */

/* The least and most pixels across a painted glyph. */
#define GLYPH_WIDTH 6
#define GLYPH_WIDTH_MAX 128

char glyph_of_block(Frame picture, int side, int column, int row);

/* Paints one row of glyphs, each `width` by 2 * `width` pixels, as far as they fit the frame. */
void glyphs_paint_row(Frame frame, Frame picture, int side, int width, int row);
