/* Turns text into placed glyphs: it finds each letter's font and direction, shapes them, and wraps lines. */
#pragma once

#include "client/desktop/draw/typefaces.h"

typedef struct TextLayoutDesc {
    const char *text;
    int pixels;
    int wrap_pixels;       /* 0 keeps to one line. */
    bool is_right_to_left; /* Of the whole. Each word runs in its own script's direction either way. */
} TextLayoutDesc;

/* In subpixels from the layout's top left corner, to the pen on the baseline. */
typedef struct PlacedGlyph {
    Typeface *face;
    uint32_t id;
    int x, y;
} PlacedGlyph;

/* What a reader takes for one character. The edges are in subpixels from the left. */
typedef struct PlacedCluster {
    size_t offset; /* In bytes. */
    int left, right;
    bool is_right_to_left;
} PlacedCluster;

typedef struct TextLayout {
    int width, height; /* In pixels. */
    size_t glyph_count, cluster_count;
    PlacedGlyph *glyphs;     /* Line by line, from left to right. */
    PlacedCluster *clusters; /* In the order of the text. */
} TextLayout;

TextLayout text_layout_create(Typefaces *faces, const TextLayoutDesc *desc);
void text_layout_destroy(TextLayout *layout);

/* In subpixels: where a caret stands that has `offset` bytes before it. */
int text_layout_caret(const TextLayout *layout, size_t offset);

/* Whether the first letter is of a script that is written from right to left. */
bool text_reads_right_to_left(const char *text);
