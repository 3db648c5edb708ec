#include "client/desktop/draw/typefaces.h"

#include "client/desktop/platform/system_fonts.h"
#include "common/base/hash.h"
#include "common/base/util.h"

#include <hb-ft.h>
#include <math.h>
#include <utf8proc.h>

/* More than there are scripts. Past it, a new script shows as boxes. */
#define FACES_MAX 200
#define GLYPHS_KEPT 2048
#define SHIFT_STEP (SUBPIXELS / 4)

#define TEXT_SELECTOR 0xfe0e
#define EMOJI_SELECTOR 0xfe0f
#define KEYCAP 0x20e3

struct Typeface {
    uint64_t file_key;
    FT_Face outlines; /* NULL if the file could not be used. */
    hb_font_t *shaper;
    int pixels;
};

typedef struct KeptGlyph {
    uint64_t key;
    GlyphPicture picture;
} KeptGlyph;

struct Typefaces {
    FT_Library library;
    SystemFonts *system;
    size_t count;
    Typeface faces[FACES_MAX];
    KeptGlyph glyphs[GLYPHS_KEPT];
};

static void open_face(FT_Library library, const FontFile *file, Typeface *face) {
    FT_Face outlines = NULL;
    if (FT_New_Face(library, file->path.text, file->index, &outlines) != 0) {
        return;
    }
    /* Colour emoji may come as pictures of one large size. */
    if (!FT_IS_SCALABLE(outlines) && !(FT_HAS_COLOR(outlines) && FT_Select_Size(outlines, 0) == 0)) {
        FT_Done_Face(outlines);
        return;
    }
    face->outlines = outlines;
    if (FT_IS_SFNT(outlines)) {
        hb_face_t *tables = hb_ft_face_create(outlines, NULL);
        face->shaper = hb_font_create(tables);
        hb_face_destroy(tables);
    } else {
        face->shaper = hb_ft_font_create(outlines, NULL);
    }
}

static Typeface *face_of_file(Typefaces *faces, const FontFile *file) {
    uint64_t key = hash_bytes((uint64_t)file->index, file->path.text, strlen(file->path.text));
    size_t at = 0;
    while (at < faces->count && faces->faces[at].file_key != key) {
        at++;
    }
    if (at == FACES_MAX) {
        return NULL;
    }
    Typeface *face = &faces->faces[at];
    if (at == faces->count) {
        faces->count++;
        face->file_key = key;
        open_face(faces->library, file, face);
    }
    return face->outlines ? face : NULL;
}

Typefaces *typefaces_open(const char *font_path, Problem *problem) {
    Typefaces *faces = allocate(1, sizeof *faces);
    FontFile file = {.path = path_of(font_path)};
    if (!font_path[0]) {
        system_fonts_find(&faces->system, USUAL_FONT, false, &file);
    }
    if (FT_Init_FreeType(&faces->library) != 0 || !face_of_file(faces, &file)) {
        problem_set(problem,
                    "cannot open the font %s: it is missing, or is no scalable font. Install "
                    "fonts-wqy-microhei, or name another with --font",
                    file.path.text);
        typefaces_close(faces);
        return NULL;
    }
    return faces;
}

static void forget(GlyphPicture *picture) {
    free(picture->coverage);
    free(picture->colours);
    *picture = (GlyphPicture){0};
}

void typefaces_close(Typefaces *faces) {
    for (size_t i = 0; i < GLYPHS_KEPT; i++) {
        forget(&faces->glyphs[i].picture);
    }
    for (size_t i = 0; i < faces->count; i++) {
        hb_font_destroy(faces->faces[i].shaper);
    }
    FT_Done_FreeType(faces->library);
    system_fonts_close(faces->system);
    free(faces);
}

static bool needs_glyph(uint32_t character) {
    return character >= ' ' && !utf8proc_get_property((int32_t)character)->ignorable;
}

static bool has_all(const Typeface *face, const uint32_t *cluster, size_t length) {
    for (size_t i = 0; face && i < length; i++) {
        if (needs_glyph(cluster[i]) && FT_Get_Char_Index(face->outlines, cluster[i]) == 0) {
            return false;
        }
    }
    return face != NULL;
}

static bool holds(const uint32_t *cluster, size_t length, uint32_t character) {
    while (length > 0 && cluster[length - 1] != character) {
        length--;
    }
    return length > 0;
}

static Typeface *system_face(Typefaces *faces, uint32_t character, bool prefers_colour) {
    FontFile file;
    return system_fonts_find(&faces->system, character, prefers_colour, &file) ? face_of_file(faces, &file)
                                                                               : NULL;
}

Typeface *typefaces_choose(Typefaces *faces, const uint32_t *cluster, size_t length, Typeface *before) {
    bool is_symbol = utf8proc_category((int32_t)cluster[0]) == UTF8PROC_CATEGORY_SO &&
                     !holds(cluster, length, TEXT_SELECTOR);
    bool is_emoji = holds(cluster, length, EMOJI_SELECTOR) || holds(cluster, length, KEYCAP) ||
                    (is_symbol && cluster[0] > 0xffff);
    Typeface *first = faces->faces;
    if (!is_emoji && has_all(first, cluster, length)) {
        return first;
    }
    Typeface *usual = is_emoji ? NULL : system_face(faces, USUAL_FONT, false);
    if (has_all(usual, cluster, length)) {
        return usual;
    }
    if (!is_emoji && !is_symbol && has_all(before, cluster, length)) {
        return before;
    }
    Typeface *partial = has_all(first, cluster, 1) ? first : NULL;
    for (size_t i = 0; i < length; i++) {
        Typeface *face =
            needs_glyph(cluster[i]) ? system_face(faces, cluster[i], is_emoji || is_symbol) : NULL;
        if (has_all(face, cluster, length)) {
            return face;
        }
        partial = !partial && i == 0 ? face : partial;
    }
    return partial ? partial : first;
}

LineMetrics typefaces_metrics(const Typefaces *faces, int pixels) {
    const FT_FaceRec *first = faces->faces[0].outlines;
    if (!FT_IS_SCALABLE(first)) {
        return (LineMetrics){pixels, pixels * 5 / 4, pixels * 5 / 4};
    }
    float scale = (float)pixels / (float)first->units_per_EM;
    return (LineMetrics){(int)ceilf((float)first->ascender * scale),
                         (int)ceilf((float)(first->ascender - first->descender) * scale),
                         (int)ceilf((float)first->height * scale)};
}

hb_font_t *typeface_shaper(Typeface *face, int pixels) {
    if (face->pixels != pixels) {
        face->pixels = pixels;
        if (FT_IS_SCALABLE(face->outlines)) {
            FT_Set_Pixel_Sizes(face->outlines, 0, (FT_UInt)pixels);
        }
        hb_ft_font_changed(face->shaper);
        hb_font_set_scale(face->shaper, pixels * SUBPIXELS, pixels * SUBPIXELS);
    }
    return face->shaper;
}

static uint32_t average(const FT_Bitmap *from, int left, int top, int right, int bottom) {
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++) {
        int sum = 0;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                sum += from->buffer[y * from->pitch + 4 * x + channel];
            }
        }
        mean |= (uint32_t)(sum / ((right - left) * (bottom - top))) << 8 * channel;
    }
    return mean;
}

static GlyphPicture copy_colours(const FT_GlyphSlotRec *slot, float scale) {
    int width = (int)slot->bitmap.width;
    int height = (int)slot->bitmap.rows;
    GlyphPicture picture = {.left = (int)lroundf((float)slot->bitmap_left * scale),
                            .top = (int)-lroundf((float)slot->bitmap_top * scale),
                            .width = (int)ceilf((float)width * scale),
                            .height = (int)ceilf((float)height * scale)};
    picture.colours = allocate((size_t)picture.width * (size_t)picture.height, sizeof *picture.colours);
    for (int y = 0; y < picture.height; y++) {
        int top = y * height / picture.height;
        int bottom = MAX((y + 1) * height / picture.height, top + 1);
        for (int x = 0; x < picture.width; x++) {
            int left = x * width / picture.width;
            int right = MAX((x + 1) * width / picture.width, left + 1);
            picture.colours[y * picture.width + x] = average(&slot->bitmap, left, top, right, bottom);
        }
    }
    return picture;
}

static GlyphPicture copy_coverage(const FT_GlyphSlotRec *slot) {
    const FT_Bitmap *from = &slot->bitmap;
    GlyphPicture picture = {.left = slot->bitmap_left,
                            .top = -slot->bitmap_top,
                            .width = (int)from->width,
                            .height = (int)from->rows,
                            .coverage = allocate(from->rows, from->width)};
    for (ptrdiff_t y = 0; y < picture.height; y++) {
        memcpy(picture.coverage + y * picture.width, from->buffer + y * from->pitch, from->width);
    }
    return picture;
}

static GlyphPicture draw_glyph(Typeface *face, int pixels, uint32_t glyph, int shift) {
    typeface_shaper(face, pixels);
    FT_Face outlines = face->outlines;
    bool is_scalable = FT_IS_SCALABLE(outlines);
    FT_Int32 manner = FT_HAS_COLOR(outlines) ? FT_LOAD_COLOR : FT_LOAD_NO_BITMAP;
    FT_Set_Transform(outlines, NULL, &(FT_Vector){shift, 0});
    const FT_GlyphSlotRec *slot = outlines->glyph;
    if (FT_Load_Glyph(outlines, glyph, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | manner) != 0 ||
        slot->bitmap.width == 0 || slot->bitmap.rows == 0) {
        return (GlyphPicture){0};
    }
    if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        return copy_colours(slot, is_scalable ? 1 : (float)pixels / (float)outlines->size->metrics.y_ppem);
    }
    return slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY ? copy_coverage(slot) : (GlyphPicture){0};
}

const GlyphPicture *typefaces_glyph(Typefaces *faces, Typeface *face, int pixels, uint32_t glyph, int shift) {
    shift = FT_HAS_COLOR(face->outlines) ? 0 : shift / SHIFT_STEP * SHIFT_STEP;
    uint64_t key = hash_add(hash_add(face->file_key, glyph), (uint64_t)pixels * SUBPIXELS + (uint64_t)shift);
    KeptGlyph *kept = &faces->glyphs[key % GLYPHS_KEPT];
    if (kept->key != key) {
        forget(&kept->picture);
        *kept = (KeptGlyph){key, draw_glyph(face, pixels, glyph, shift)};
    }
    return &kept->picture;
}
