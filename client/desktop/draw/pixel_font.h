/* The game's own font, five dots high, for titles and scores. It has capitals only. */
#pragma once

#include "client/desktop/draw/canvas.h"

#define PIXEL_FONT_ROWS 5

typedef struct PixelStyle {
    float dot; /* In units. Rounded to whole pixels, so that all dots are alike. */
    Colour colour;
    Align align;
    bool burning;  /* Shades from `colour` at the top to ember at the foot. */
    float missing; /* The share of the dots, in a fixed scattered order, that have not appeared yet. */
} PixelStyle;

bool pixel_font_has(const char *text);
float pixel_text_width(const Canvas *canvas, const char *text, float dot);

/* `at.y` is the middle of the line. Returns the width. */
float pixel_text(const Canvas *canvas, Point at, PixelStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
