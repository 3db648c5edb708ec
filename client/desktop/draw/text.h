/* Text in two fonts. The outline font has every script, and keeps rendered lines in a cache. The pixel font
 * is the game's own, for titles and numbers: it is five dots high, and has only capitals. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/base/problem.h"

typedef struct TextStyle {
    float size; /* In units: the height of the outline font, or of one dot of the pixel font. */
    Colour colour;
    Align align;
    float limit;   /* Outline font: if not 0, a line is cut off at this width, and a paragraph wraps there. */
    bool burning;  /* Pixel font: shades from `colour` at the top to ember at the foot. */
    float missing; /* Pixel font: the share of the dots that have not appeared yet. */
    bool
        is_typed; /* Outline font: a player's own words, which read in the direction of their first letter. */
} TextStyle;

#define LEFT(size, ink) ((TextStyle){size, ink, .align = ALIGN_LEFT})
#define CENTRED(size, ink) ((TextStyle){size, ink, .align = ALIGN_CENTRE})
#define RIGHT(size, ink) ((TextStyle){size, ink, .align = ALIGN_RIGHT})
#define TITLE(size, side) ((TextStyle){size, INK_TITLE, side, .burning = true})

/* An empty path takes the font that was found at build time. Returns NULL on failure. */
TextCache *text_cache_create(const char *font_path, Problem *problem);
void text_cache_destroy(TextCache *cache);

/* How many texts have had to be rendered, which allocates. */
uint64_t text_cache_misses(const TextCache *cache);

/* `at.y` is the middle of the line. Each returns the width. */
float font_line(const Canvas *canvas, Point at, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
float pixel_text(const Canvas *canvas, Point at, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
float font_width(const Canvas *canvas, const char *text, float size);
float pixel_text_width(const Canvas *canvas, const char *text, float dot);
bool pixel_font_has(const char *text);

/* How far from a line's left end a caret stands that has `offset` bytes before it. */
float font_caret(const Canvas *canvas, TextStyle style, const char *text, size_t offset);

/* Fills the parts of `line` that those bytes of the text stand in, if the text starts at its left. */
void font_highlight(const Canvas *canvas, Box line, TextStyle style, const char *text, size_t from,
                    size_t to);

/* From its top left corner. */
void font_paragraph(const Canvas *canvas, Point at, TextStyle style, const char *text);
float font_paragraph_height(const Canvas *canvas, TextStyle style, const char *text);

/* A key's name, which is drawn on a key cap, and what it does. */
typedef struct KeyHint {
    const char *key, *action;
} KeyHint;

void key_hints_draw(const Canvas *canvas, Point at, Align align, float opacity, const KeyHint *hints,
                    size_t count);
