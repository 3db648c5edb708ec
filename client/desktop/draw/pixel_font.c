#include "client/desktop/draw/occupancy.h"
#include "client/desktop/draw/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PIXEL_FONT_ROWS 5

/* Five rows of equal width, from the top, parted by spaces. Digits share a width, so numbers hold still. */
static const char *const glyphs[128] = {
    ['A'] = ".###. ##..# ##### ##..# ##..#",
    ['B'] = "####. ##..# ####. ##..# ####.",
    ['C'] = ".#### ##... ##... ##... .####",
    ['D'] = "####. ##..# ##..# ##..# ####.",
    ['E'] = "##### ##... ####. ##... #####",
    ['F'] = "##### ##... ####. ##... ##...",
    ['G'] = ".#### ##... ##.## ##..# .####",
    ['H'] = "##..# ##..# ##### ##..# ##..#",
    ['I'] = "#### .##. .##. .##. ####",
    ['J'] = "..### ...## ...## #..## .###.",
    ['K'] = "##..# ##.#. ###.. ##.#. ##..#",
    ['L'] = "##... ##... ##... ##... #####",
    ['M'] = "##...# ###.## ##.#.# ##...# ##...#",
    ['N'] = "##..# ###.# ##.## ##..# ##..#",
    ['O'] = ".###. ##..# ##..# ##..# .###.",
    ['P'] = "####. ##..# ####. ##... ##...",
    ['Q'] = ".###. ##..# ##..# ##.#. .##.#",
    ['R'] = "####. ##..# ####. ##.#. ##..#",
    ['S'] = ".#### ##... .###. ...## ####.",
    ['T'] = "###### ..##.. ..##.. ..##.. ..##..",
    ['U'] = "##..# ##..# ##..# ##..# .###.",
    ['V'] = "##..# ##..# ##..# .#.#. ..#..",
    ['W'] = "##...# ##...# ##.#.# ###.## ##...#",
    ['X'] = "##..# ##..# .###. ##..# ##..#",
    ['Y'] = "##..## ##..## .####. ..##.. ..##..",
    ['Z'] = "##### ..##. .##.. ##... #####",
    ['0'] = ".###. ##..# ##..# ##..# .###.",
    ['1'] = "..##. .###. ..##. ..##. ..##.",
    ['2'] = "####. ...## .###. ##... #####",
    ['3'] = "####. ...## .###. ...## ####.",
    ['4'] = "##.## ##.## ##### ...## ...##",
    ['5'] = "##### ##... ####. ...## ####.",
    ['6'] = ".###. ##... ####. ##.## .###.",
    ['7'] = "##### ...## ..##. .##.. .##..",
    ['8'] = ".###. ##.## .###. ##.## .###.",
    ['9'] = ".###. ##.## .#### ...## .###.",
    [' '] = ".. .. .. .. ..",
    ['.'] = ". . . . #",
    [','] = ".. .. .. .# #.",
    [':'] = ". # . # .",
    ['!'] = "## ## ## .. ##",
    ['?'] = "###. ...# .##. .... .#..",
    ['-'] = "... ... ### ... ...",
    ['+'] = "... .#. ### .#. ...",
    ['~'] = "..... .#... #.#.# ...#. .....",
    ['/'] = "..# ..# .#. #.. #..",
    ['%'] = "#..# ..#. .... .#.. #..#",
    ['\''] = "# # . . .",
    ['_'] = "... ... ... ... ###",
    ['('] = ".# #. #. #. .#",
    [')'] = "#. .# .# .# #.",
};

static const char *glyph_of(char letter) {
    unsigned code = (unsigned char)letter;
    code -= code >= 'a' && code <= 'z' ? 'a' - 'A' : 0;
    return code < COUNT_OF(glyphs) ? glyphs[code] : NULL;
}

static const char *shown_glyph(char letter) {
    const char *glyph = glyph_of(letter);
    return glyph ? glyph : glyph_of('?');
}

bool pixel_font_has(const char *text) {
    while (*text && glyph_of(*text)) {
        text++;
    }
    return *text == '\0';
}

static int dot_pixels(const Canvas *canvas, float dot) {
    int pixels = canvas_pixels(canvas, dot);
    return MAX(pixels, 1);
}

static int width_in_dots(const char *text) {
    int width = 0;
    for (; *text; text++) {
        width += (int)strcspn(shown_glyph(*text), " ") + (text[1] != '\0');
    }
    return width;
}

float pixel_text_width(const Canvas *canvas, const char *text, float dot) {
    return (float)(width_in_dots(text) * dot_pixels(canvas, dot)) / canvas->scale;
}

static Colour row_colour(TextStyle style, int row) {
    Colour mixed = style.colour & 0xff000000U;
    uint32_t ember = style.burning ? (uint32_t)row : 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= ((style.colour >> shift & 0xff) * (4 - ember) + (INK_EMBER >> shift & 0xff) * ember) / 4
                 << shift;
    }
    return mixed;
}

static void draw_dots(const Canvas *canvas, int left, int top, TextStyle style, const char *text) {
    int dot = dot_pixels(canvas, style.size);
    for (int column = 0; *text; text++) {
        const char *glyph = shown_glyph(*text);
        int width = (int)strcspn(glyph, " ");
        for (int row = 0; row < PIXEL_FONT_ROWS; row++) {
            Colour colour = row_colour(style, row);
            for (int x = column; x < column + width; x++) {
                if (glyph[row * (width + 1) + x - column] == '#' &&
                    (float)(hash_add((uint64_t)x, (uint64_t)row) % 1024) >= style.missing * 1024) {
                    canvas_fill_pixels(canvas,
                                       (PixelBox){left + x * dot, top + row * dot, left + (x + 1) * dot,
                                                  top + (row + 1) * dot},
                                       colour);
                }
            }
        }
        column += width + 1;
    }
}

float pixel_text(const Canvas *canvas, Point at, TextStyle style, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int dot = dot_pixels(canvas, style.size);
    int width = width_in_dots(text) * dot;
    int left = canvas_pixels(canvas, at.x) - width * (int)style.align / 2;
    int top = canvas_pixels(canvas, at.y) - PIXEL_FONT_ROWS * dot / 2;
    occupancy_note(canvas, (PixelBox){left, top, left + width, top + PIXEL_FONT_ROWS * dot});
    int drop = (dot + 2) / 3;
    TextStyle shadow = {.size = style.size,
                        .colour = (style.colour & 0xff000000U) | (INK_SOOT & 0xffffffU),
                        .missing = style.missing};
    draw_dots(canvas, left + drop, top + drop, shadow, text);
    draw_dots(canvas, left, top, style, text);
    return (float)width / canvas->scale;
}
