#include "client/desktop/draw/occupancy.h"
#include "client/desktop/draw/text.h"

#include "client/desktop/draw/text_layout.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXTS_KEPT 256
#define LINE_SIZE 2048

/* Letters take the ink's colour, and emoji keep their own. Either is NULL if the text has none. */
typedef struct TextPicture {
    bool is_made;
    PixelBox box; /* From the layout's corner. Marks may reach beyond the layout. */
    uint8_t *coverage;
    uint32_t *colours;
} TextPicture;

typedef struct KeptText {
    uint64_t key, last_use;
    int pixels;
    TextLayout layout;
    TextPicture picture; /* Much text is only ever measured. */
} KeptText;

struct TextCache {
    Typefaces *faces;
    uint64_t uses, misses;
    KeptText texts[TEXTS_KEPT];
};

TextCache *text_cache_create(const char *font_path, Problem *problem) {
    Typefaces *faces = typefaces_open(font_path, problem);
    if (!faces) {
        return NULL;
    }
    TextCache *cache = allocate(1, sizeof *cache);
    cache->faces = faces;
    return cache;
}

static void forget(KeptText *kept) {
    text_layout_destroy(&kept->layout);
    free(kept->picture.coverage);
    free(kept->picture.colours);
}

void text_cache_destroy(TextCache *cache) {
    if (!cache) {
        return;
    }
    for (size_t i = 0; i < TEXTS_KEPT; i++) {
        forget(&cache->texts[i]);
    }
    typefaces_close(cache->faces);
    free(cache);
}

uint64_t text_cache_misses(const TextCache *cache) {
    return cache->misses;
}

/* NULL if there is nothing to show. */
static KeptText *lay_out(const Canvas *canvas, const char *text, TextStyle style, float wrap) {
    TextCache *cache = canvas->texts;
    TextLayoutDesc desc = {text, canvas_pixels(canvas, style.size), canvas_pixels(canvas, wrap),
                           style.is_typed && text_reads_right_to_left(text)};
    if (!text[0] || desc.pixels < 3) {
        return NULL;
    }
    uint64_t key =
        hash_bytes(hash_add(2 * (uint64_t)desc.pixels + desc.is_right_to_left, (uint64_t)desc.wrap_pixels),
                   text, strlen(text));
    KeptText *oldest = cache->texts;
    for (KeptText *kept = cache->texts; kept < cache->texts + TEXTS_KEPT; kept++) {
        if (kept->key == key) {
            kept->last_use = ++cache->uses;
            return kept;
        }
        oldest = kept->last_use < oldest->last_use ? kept : oldest;
    }
    forget(oldest);
    *oldest = (KeptText){key, ++cache->uses, desc.pixels, .layout = text_layout_create(cache->faces, &desc)};
    cache->misses++;
    return oldest;
}

static const GlyphPicture *place_glyph(Typefaces *faces, const KeptText *kept, size_t index, PixelBox *box) {
    PlacedGlyph glyph = kept->layout.glyphs[index];
    int shift = glyph.x & (SUBPIXELS - 1);
    const GlyphPicture *picture = typefaces_glyph(faces, glyph.face, kept->pixels, glyph.id, shift);
    int left = (glyph.x - shift) / SUBPIXELS + picture->left;
    int top = (glyph.y + SUBPIXELS / 2) / SUBPIXELS + picture->top;
    *box = (PixelBox){left, top, left + picture->width, top + picture->height};
    return picture;
}

static void add_glyph(TextPicture *picture, const GlyphPicture *glyph, PixelBox at) {
    PixelBox box = picture->box;
    for (int y = MAX(at.top, box.top); y < MIN(at.bottom, box.bottom); y++) {
        for (int x = at.left; x < at.right; x++) {
            int from = (y - at.top) * glyph->width + x - at.left;
            int to = (y - box.top) * (box.right - box.left) + x - box.left;
            if (glyph->coverage && picture->coverage) {
                picture->coverage[to] = (uint8_t)MIN(picture->coverage[to] + glyph->coverage[from], 255);
            } else if (glyph->colours && picture->colours) {
                picture->colours[to] = MAX(picture->colours[to], glyph->colours[from]);
            }
        }
    }
}

static TextPicture make_picture(Typefaces *faces, const KeptText *kept) {
    PixelBox box = {0, kept->layout.height / 2, 0, kept->layout.height / 2};
    PixelBox at;
    bool has_letters = false;
    bool has_emoji = false;
    for (size_t i = 0; i < kept->layout.glyph_count; i++) {
        const GlyphPicture *glyph = place_glyph(faces, kept, i, &at);
        has_letters |= glyph->coverage != NULL;
        has_emoji |= glyph->colours != NULL;
        box = (PixelBox){MIN(box.left, at.left), MIN(box.top, at.top), MAX(box.right, at.right),
                         MAX(box.bottom, at.bottom)};
    }
    /* No pile of marks may write over the lines around it. */
    box.top = MAX(box.top, -kept->pixels / 3);
    box.bottom = MIN(box.bottom, kept->layout.height + kept->pixels / 3);
    size_t area = (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
    TextPicture picture = {true, box, has_letters ? allocate(area, 1) : NULL,
                           has_emoji ? allocate(area, sizeof(uint32_t)) : NULL};
    for (size_t i = 0; i < kept->layout.glyph_count; i++) {
        const GlyphPicture *glyph = place_glyph(faces, kept, i, &at);
        add_glyph(&picture, glyph, at);
    }
    return picture;
}

static PixelBox moved(PixelBox box, int across, int down) {
    return (PixelBox){box.left + across, box.top + down, box.right + across, box.bottom + down};
}

static void paint(const Canvas *canvas, KeptText *kept, int left, int top, int width, Colour colour) {
    occupancy_note(canvas, (PixelBox){left, top, left + width, top + kept->layout.height});
    if (!kept->picture.is_made) {
        kept->picture = make_picture(canvas->texts->faces, kept);
    }
    const TextPicture *picture = &kept->picture;
    int pitch = picture->box.right - picture->box.left;
    PixelBox box = moved(picture->box, left, top);
    box.right = width < kept->layout.width ? MIN(box.right, left + width) : box.right;
    if (picture->coverage) {
        int drop = 1 + (int)(canvas->scale / 2);
        canvas_stencil(canvas, moved(box, drop, drop), picture->coverage, pitch, colour & 0xff000000U);
        canvas_stencil(canvas, box, picture->coverage, pitch, colour);
    }
    if (picture->colours) {
        canvas_picture(canvas, box, picture->colours, pitch, colour);
    }
}

float font_width(const Canvas *canvas, const char *text, float size) {
    const KeptText *kept = lay_out(canvas, text, (TextStyle){.size = size}, 0);
    return kept ? (float)kept->layout.width / canvas->scale : 0;
}

float font_line(const Canvas *canvas, Point at, TextStyle style, const char *format, ...) {
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    KeptText *kept = lay_out(canvas, text, style, 0);
    if (!kept) {
        return 0;
    }
    int width =
        style.limit > 0 ? MIN(kept->layout.width, canvas_pixels(canvas, style.limit)) : kept->layout.width;
    paint(canvas, kept, canvas_pixels(canvas, at.x) - width * (int)style.align / 2,
          canvas_pixels(canvas, at.y) - kept->layout.height / 2, width, style.colour);
    return (float)width / canvas->scale;
}

float font_paragraph_height(const Canvas *canvas, TextStyle style, const char *text) {
    const KeptText *kept = lay_out(canvas, text, style, style.limit);
    return kept ? (float)kept->layout.height / canvas->scale : 0;
}

void font_paragraph(const Canvas *canvas, Point at, TextStyle style, const char *text) {
    KeptText *kept = lay_out(canvas, text, style, style.limit);
    if (kept) {
        paint(canvas, kept, canvas_pixels(canvas, at.x), canvas_pixels(canvas, at.y), kept->layout.width,
              style.colour);
    }
}

float font_caret(const Canvas *canvas, TextStyle style, const char *text, size_t offset) {
    const KeptText *kept = lay_out(canvas, text, style, 0);
    return kept ? (float)text_layout_caret(&kept->layout, offset) / SUBPIXELS / canvas->scale : 0;
}

void font_highlight(const Canvas *canvas, Box line, TextStyle style, const char *text, size_t from,
                    size_t to) {
    const KeptText *kept = lay_out(canvas, text, style, 0);
    int left = canvas_pixels(canvas, line.x);
    int top = canvas_pixels(canvas, line.y);
    int bottom = MAX(canvas_pixels(canvas, line.y + line.height), top + 1);
    for (size_t i = 0; kept && i < kept->layout.cluster_count; i++) {
        PlacedCluster cluster = kept->layout.clusters[i];
        if (cluster.offset >= from && cluster.offset < to) {
            canvas_fill_pixels(
                canvas,
                (PixelBox){left + cluster.left / SUBPIXELS, top, left + cluster.right / SUBPIXELS, bottom},
                style.colour);
        }
    }
}

void key_hints_draw(const Canvas *canvas, Point at, Align align, float opacity, const KeyHint *hints,
                    size_t count) {
    const float padding = 6;
    const float space = 7;
    const float gap = 20;
    for (size_t i = 0; i < count; i++) {
        float texts = font_width(canvas, hints[i].key, 13) + font_width(canvas, hints[i].action, 14);
        at.x -= ((i > 0 ? gap : 0) + 2 * padding + space + texts) * (float)align / 2;
    }
    for (size_t i = 0; i < count; i++) {
        float cap = font_width(canvas, hints[i].key, 13) + 2 * padding;
        canvas_fill(canvas, (Box){at.x, at.y - 11, cap, 23}, colour_faded(INK_FAINT, opacity));
        canvas_fill(canvas, (Box){at.x + 1, at.y - 10, cap - 2, 19}, colour_faded(0xff241d17U, opacity));
        font_line(canvas, (Point){at.x + padding, at.y - 1}, LEFT(13, colour_faded(INK_FLAME, opacity)), "%s",
                  hints[i].key);
        at.x += cap + space;
        at.x += gap +
                font_line(canvas, at, LEFT(14, colour_faded(INK_PARCHMENT, opacity)), "%s", hints[i].action);
    }
}
