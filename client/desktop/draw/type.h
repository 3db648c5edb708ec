/* Running text in any script, through the packaged font. Lines are set once and kept while they are in use.
 */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/base/problem.h"

typedef struct TypeStyle {
    float size; /* In units. */
    Colour colour;
    Align align;
    float limit; /* If not 0, a line is cut off at this width, and a paragraph wraps there. */
} TypeStyle;

/* An empty path takes the font that was found at build time. Returns NULL on failure. */
TextCache *text_cache_create(const char *font_path, Problem *problem);
void text_cache_destroy(TextCache *cache);

/* How many texts have had to be set, which allocates. */
uint64_t text_cache_misses(const TextCache *cache);

float type_width(const Canvas *canvas, const char *text, float size);

/* `at.y` is the middle of the line. Returns the width. */
float type_line(const Canvas *canvas, Point at, TypeStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

float type_paragraph_height(const Canvas *canvas, TypeStyle style, const char *text);

/* Left-aligned from its top left corner. Returns the height. */
float type_paragraph(const Canvas *canvas, Point at, TypeStyle style, const char *text);

/* A key's name on a key cap, then what it does. Returns the width; an opacity of 0 only measures. */
float type_key_hint(const Canvas *canvas, Point at, const char *key, const char *action, float opacity);
