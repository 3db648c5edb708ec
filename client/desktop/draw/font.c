#include "client/desktop/draw/occupancy.h"
#include "client/desktop/draw/text.h"

#include <SDL_ttf.h>

#define TEXTS_KEPT 256
#define LINE_SIZE 640

typedef struct RenderedText {
    uint64_t key, last_use;
    SDL_Surface *coverage;
} RenderedText;

struct TextCache {
    TTF_Font *font;
    int font_pixels;
    uint64_t uses, misses;
    RenderedText texts[TEXTS_KEPT];
};

TextCache *text_cache_create(const char *font_path, Problem *problem) {
    const char *path = font_path[0] ? font_path : GLOAM_FONT;
    TTF_Font *font = TTF_Init() == 0 ? TTF_OpenFont(path, 16) : NULL;
    if (!font) {
        problem_set(problem,
                    "cannot open the font %s: %s. Install fonts-wqy-microhei, or name another with --font",
                    path, TTF_GetError());
        TTF_Quit();
        return NULL;
    }
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    TextCache *cache = allocate(1, sizeof *cache);
    cache->font = font;
    return cache;
}

void text_cache_destroy(TextCache *cache) {
    if (!cache) {
        return;
    }
    for (size_t i = 0; i < TEXTS_KEPT; i++) {
        SDL_FreeSurface(cache->texts[i].coverage);
    }
    TTF_CloseFont(cache->font);
    TTF_Quit();
    free(cache);
}

uint64_t text_cache_misses(const TextCache *cache) {
    return cache->misses;
}

/* NULL if there is nothing to show. */
static const SDL_Surface *render_text(const Canvas *canvas, const char *text, float size, float wrap) {
    TextCache *cache = canvas->texts;
    int pixels = canvas_pixels(canvas, size);
    int wrap_pixels = canvas_pixels(canvas, wrap);
    if (!text[0] || pixels < 3) {
        return NULL;
    }
    uint64_t key = hash_bytes(hash_add((uint64_t)pixels, (uint64_t)wrap_pixels), text, strlen(text));
    RenderedText *oldest = cache->texts;
    for (RenderedText *kept = cache->texts; kept < cache->texts + TEXTS_KEPT; kept++) {
        if (kept->key == key) {
            kept->last_use = ++cache->uses;
            return kept->coverage;
        }
        oldest = kept->last_use < oldest->last_use ? kept : oldest;
    }
    if (cache->font_pixels != pixels) {
        TTF_SetFontSize(cache->font, cache->font_pixels = pixels);
    }
    /* A shaded surface's palette index is its coverage. */
    SDL_Color white = {255, 255, 255, 255};
    SDL_Color black = {0, 0, 0, 255};
    SDL_FreeSurface(oldest->coverage);
    *oldest = (RenderedText){
        key, ++cache->uses,
        wrap_pixels > 0 ? TTF_RenderUTF8_Shaded_Wrapped(cache->font, text, white, black, (Uint32)wrap_pixels)
                        : TTF_RenderUTF8_Shaded(cache->font, text, white, black)};
    cache->misses++;
    return oldest->coverage;
}

static void paint(const Canvas *canvas, const SDL_Surface *rendered, int left, int top, int width,
                  Colour colour) {
    occupancy_note(canvas, (PixelBox){left, top, left + width, top + rendered->h});
    int drop = 1 + (int)(canvas->scale / 2);
    canvas_stencil(canvas, (PixelBox){left + drop, top + drop, left + width + drop, top + rendered->h + drop},
                   rendered->pixels, rendered->pitch, colour & 0xff000000U);
    canvas_stencil(canvas, (PixelBox){left, top, left + width, top + rendered->h}, rendered->pixels,
                   rendered->pitch, colour);
}

float font_width(const Canvas *canvas, const char *text, float size) {
    const SDL_Surface *rendered = render_text(canvas, text, size, 0);
    return rendered ? (float)rendered->w / canvas->scale : 0;
}

float font_line(const Canvas *canvas, Point at, TextStyle style, const char *format, ...) {
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const SDL_Surface *rendered = render_text(canvas, text, style.size, 0);
    if (!rendered) {
        return 0;
    }
    int width = style.limit > 0 ? MIN(rendered->w, canvas_pixels(canvas, style.limit)) : rendered->w;
    paint(canvas, rendered, canvas_pixels(canvas, at.x) - width * (int)style.align / 2,
          canvas_pixels(canvas, at.y) - rendered->h / 2, width, style.colour);
    return (float)width / canvas->scale;
}

float font_paragraph_height(const Canvas *canvas, TextStyle style, const char *text) {
    const SDL_Surface *rendered = render_text(canvas, text, style.size, style.limit);
    return rendered ? (float)rendered->h / canvas->scale : 0;
}

void font_paragraph(const Canvas *canvas, Point at, TextStyle style, const char *text) {
    const SDL_Surface *rendered = render_text(canvas, text, style.size, style.limit);
    if (rendered) {
        paint(canvas, rendered, canvas_pixels(canvas, at.x), canvas_pixels(canvas, at.y), rendered->w,
              style.colour);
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
