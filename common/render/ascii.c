#include "common/render/ascii.h"

#include "common/render/vec.h"

#include <string.h>

#define FONT_ROWS 7

/* The first RAMP_LENGTH run from dark to bright. Each row is five dots, with the leftmost in the highest bit.
 */
#define RAMP_LENGTH 10
enum { GLYPH_UPRIGHT = RAMP_LENGTH, GLYPH_COUNT };
static const char characters[GLYPH_COUNT + 1] = " .:-=+*#%@|";
static const uint8_t font[GLYPH_COUNT][FONT_ROWS] = {
    {0, 0, 0, 0, 0, 0, 0},        {0, 0, 0, 0, 0, 4, 4},        {0, 4, 4, 0, 0, 4, 4},
    {0, 0, 0, 31, 0, 0, 0},       {0, 0, 31, 0, 31, 0, 0},      {4, 4, 4, 31, 4, 4, 4},
    {4, 21, 14, 31, 14, 21, 4},   {10, 31, 10, 10, 10, 31, 10}, {25, 27, 2, 4, 8, 27, 19},
    {14, 17, 23, 21, 23, 16, 15}, {4, 4, 4, 4, 4, 4, 4},
};

typedef struct GlyphChoice {
    int glyph;
    uint32_t colour;
} GlyphChoice;

static float brightness(Vec colour) {
    /* Mostly the strongest channel, or a red ghost would be darker than the wall behind it. */
    return 0.7F * most(colour.x, most(colour.y, colour.z)) + 0.3F * colour.y;
}

static Vec mean_of(Frame picture, int left, int top, int width, int height) {
    uint32_t red_blue = 0;
    uint32_t green = 0;
    for (int y = top; y < top + height; y++) {
        const uint32_t *row = picture.pixels + (ptrdiff_t)y * picture.stride;
        for (int x = left; x < left + width; x++) {
            red_blue += row[x] & 0xff00ff;
            green += row[x] & 0xff00;
        }
    }
    return vec_scale(VEC(red_blue >> 16, green >> 8, red_blue & 0xffff), 1 / (float)(255 * width * height));
}

static GlyphChoice choose(Frame picture, int side, int column, int row) {
    Vec left = mean_of(picture, column * side, row * side * 2, side / 2, side * 2);
    Vec right = mean_of(picture, column * side + side / 2, row * side * 2, side / 2, side * 2);
    Vec colour = vec_mix(left, right, 0.5F);
    float level = brightness(colour);
    int glyph = (int)bound(sqrtf(level) * 16 - 3.4F, 0, RAMP_LENGTH - 1);
    if (fabsf(brightness(left) - brightness(right)) > 0.04F + level * 0.3F) {
        glyph = GLYPH_UPRIGHT;
    }
    /* The glyph already carries the brightness, so the colour keeps only part of it. */
    colour = vec_scale(colour, 255 * least(0.5F + 1.6F * level, 1) /
                                   (most(colour.x, most(colour.y, colour.z)) + 1e-3F));
    return (GlyphChoice){glyph, pixel_of(colour)};
}

char glyph_of_block(Frame picture, int side, int column, int row) {
    return characters[choose(picture, side, column, row).glyph];
}

void glyphs_paint_row(Frame frame, Frame picture, int side, int width, int row) {
    /* Each pixel of a glyph's row shows one dot, or the gap after them. */
    uint32_t dots[GLYPH_WIDTH_MAX] = {0};
    for (int x = 0; x < width; x++) {
        dots[x] = 16U >> (x * GLYPH_WIDTH / width);
    }
    int top = row * 2 * width;
    int height = MIN(2 * width, frame.height - top);
    uint32_t *pixels = frame.pixels + (ptrdiff_t)top * frame.stride;
    for (int left = 0; left < frame.width; left += width) {
        GlyphChoice choice = choose(picture, side, left / width, row);
        uint32_t paper =
            0xff000000U | (choice.colour >> 5 & 0x070707U) * (uint32_t)(choice.glyph % RAMP_LENGTH);
        int count = MIN(width, frame.width - left);
        for (int y = 0; y < height; y++) {
            int line = y * (FONT_ROWS + 2) / (2 * width) - 1;
            uint32_t bits = line >= 0 && line < FONT_ROWS ? font[choice.glyph][line] : 0;
            uint32_t *out = pixels + (ptrdiff_t)y * frame.stride + left;
            for (int x = 0; x < count; x++) {
                out[x] = bits & dots[x] ? choice.colour : paper;
            }
        }
    }
}
