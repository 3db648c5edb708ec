#include "client/desktop/draw/text_layout.h"

#include "common/base/util.h"

#include <fribidi.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define REPLACEMENT_CHARACTER 0xfffd

typedef struct LayoutCluster {
    int first; /* Its first character. */
    Typeface *face;
    hb_script_t script;
    FriBidiLevel level;
} LayoutCluster;

typedef struct Typesetter {
    const TextLayoutDesc *desc;
    int character_count, cluster_count;
    uint32_t *characters;
    LayoutCluster *clusters; /* With one more, which marks the end. */
    hb_buffer_t *buffer;
    size_t glyph_capacity;
    TextLayout layout;
} Typesetter;

static uint32_t next_character(const char **text) {
    int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += MAX(size, 1);
    return size > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

bool text_reads_right_to_left(const char *text) {
    FriBidiCharType type = FRIBIDI_TYPE_ON;
    while (*text && !FRIBIDI_IS_LETTER(type)) {
        type = fribidi_get_bidi_type(next_character(&text));
    }
    return FRIBIDI_IS_LETTER(type) && FRIBIDI_IS_RTL(type);
}

static void find_clusters(Typesetter *setter) {
    int32_t state = 0;
    int32_t before = 0;
    for (const char *text = setter->desc->text; *text; setter->character_count++) {
        size_t offset = (size_t)(text - setter->desc->text);
        uint32_t character = next_character(&text);
        if (offset == 0 || utf8proc_grapheme_break_stateful(before, (int32_t)character, &state)) {
            setter->layout.clusters[setter->cluster_count].offset = offset;
            setter->clusters[setter->cluster_count++].first = setter->character_count;
        }
        before = (int32_t)character;
        bool is_line_end = character == '\n' && setter->desc->wrap_pixels > 0;
        setter->characters[setter->character_count] = character < ' ' && !is_line_end ? ' ' : character;
    }
    setter->clusters[setter->cluster_count].first = setter->character_count;
    setter->layout.cluster_count = (size_t)setter->cluster_count;
}

static void find_directions(Typesetter *setter) {
    int count = setter->character_count;
    FriBidiCharType *types = allocate((size_t)count, sizeof *types);
    FriBidiBracketType *brackets = allocate((size_t)count, sizeof *brackets);
    FriBidiLevel *levels = allocate((size_t)count, sizeof *levels);
    FriBidiParType base = setter->desc->is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    fribidi_get_bidi_types(setter->characters, count, types);
    fribidi_get_bracket_types(setter->characters, count, types, brackets);
    bool is_resolved = fribidi_get_par_embedding_levels_ex(types, brackets, count, &base, levels) != 0;
    for (int i = 0; i < setter->cluster_count && is_resolved; i++) {
        setter->clusters[i].level = levels[setter->clusters[i].first];
        setter->layout.clusters[i].is_right_to_left = FRIBIDI_LEVEL_IS_RTL(setter->clusters[i].level);
    }
    free(types);
    free(brackets);
    free(levels);
}

static void find_faces(Typesetter *setter, Typefaces *faces) {
    LayoutCluster before = {.script = HB_SCRIPT_COMMON};
    for (LayoutCluster *at = setter->clusters; at < setter->clusters + setter->cluster_count; at++) {
        const uint32_t *characters = setter->characters + at->first;
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), characters[0]);
        /* Spaces and punctuation belong to no script, and go with the words before them. */
        at->script = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? before.script : script;
        at->face = typefaces_choose(faces, characters, (size_t)(at[1].first - at->first),
                                    at->script == before.script ? before.face : NULL);
        before = *at;
    }
}

static void add_glyph(Typesetter *setter, PlacedGlyph glyph) {
    TextLayout *layout = &setter->layout;
    if (layout->glyph_count == setter->glyph_capacity) {
        setter->glyph_capacity = 2 * setter->glyph_capacity + (size_t)setter->character_count;
        layout->glyphs = reallocate(layout->glyphs, setter->glyph_capacity, sizeof glyph);
    }
    layout->glyphs[layout->glyph_count++] = glyph;
}

/* Clusters that were joined into one shape share its width, so that a caret can stand inside it. */
static void share_width(PlacedCluster *clusters, int count, int left, int right) {
    for (int i = 0; i < count; i++) {
        int place = clusters[i].is_right_to_left ? count - 1 - i : i;
        clusters[i].left = left + (right - left) * place / count;
        clusters[i].right = left + (right - left) * (place + 1) / count;
    }
}

/* Of clusters with one face, script and direction. Returns where the pen ends. */
static int shape_run(Typesetter *setter, int from, int to, int pen, int baseline) {
    const LayoutCluster *clusters = setter->clusters;
    bool is_right_to_left = FRIBIDI_LEVEL_IS_RTL(clusters[from].level);
    hb_buffer_t *buffer = setter->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, setter->characters, setter->character_count, (unsigned)clusters[from].first,
                        clusters[to].first - clusters[from].first);
    unsigned count = 0;
    hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    for (int i = 0, cluster = from; i < (int)count; i++) {
        cluster += (int)glyphs[i].cluster == clusters[cluster + 1].first;
        glyphs[i].cluster = (uint32_t)cluster;
    }
    hb_buffer_set_direction(buffer, is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, clusters[from].script);
    hb_shape(typeface_shaper(clusters[from].face, setter->desc->pixels), buffer, NULL, 0);
    glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    int left = pen;
    int previous = to;
    for (unsigned i = 0; i < count; i++) {
        add_glyph(setter, (PlacedGlyph){clusters[from].face, glyphs[i].codepoint, pen + places[i].x_offset,
                                        baseline - places[i].y_offset});
        pen += places[i].x_advance;
        int cluster = (int)glyphs[i].cluster;
        int next = i + 1 < count ? (int)glyphs[i + 1].cluster : to;
        if (next != cluster) {
            share_width(setter->layout.clusters + cluster, (is_right_to_left ? previous : next) - cluster,
                        left, pen);
            left = pen;
            previous = cluster;
        }
    }
    return pen;
}

static bool starts_run(const LayoutCluster *at) {
    return at->face != at[-1].face || at->script != at[-1].script || at->level != at[-1].level;
}

/* Lays out from left to right. At an odd level the parts go last first, and each deeper stretch is one part.
 */
static int shape_level(Typesetter *setter, int from, int to, int level, int pen, int baseline) {
    const LayoutCluster *clusters = setter->clusters;
    bool goes_back = level % 2 == 1;
    while (from < to) {
        int start = goes_back ? to - 1 : from;
        int end = start + 1;
        bool is_deeper = clusters[start].level > level;
        while (goes_back && start > from &&
               (is_deeper ? clusters[start - 1].level > level : !starts_run(&clusters[start]))) {
            start--;
        }
        while (!goes_back && end < to &&
               (is_deeper ? clusters[end].level > level : !starts_run(&clusters[end]))) {
            end++;
        }
        pen = is_deeper ? shape_level(setter, start, end, level + 1, pen, baseline)
                        : shape_run(setter, start, end, pen, baseline);
        from = goes_back ? from : end;
        to = goes_back ? start : to;
    }
    return pen;
}

static uint32_t character_of(const Typesetter *setter, int cluster) {
    return setter->characters[setter->clusters[cluster].first];
}

static bool is_gap(const Typesetter *setter, int cluster) {
    return character_of(setter, cluster) == ' ' || character_of(setter, cluster) == '\n';
}

/* Chinese and Japanese have no spaces, and may break before any letter. */
static bool may_break_before(const Typesetter *setter, int cluster) {
    int32_t character = (int32_t)character_of(setter, cluster);
    return is_gap(setter, cluster - 1) ||
           (utf8proc_category(character) == UTF8PROC_CATEGORY_LO && utf8proc_charwidth(character) == 2 &&
            setter->clusters[cluster].script != HB_SCRIPT_HANGUL);
}

/* Returns the first cluster of the next line. */
static int find_line_end(const Typesetter *setter, int from) {
    int width = 0;
    int last_break = 0;
    for (int i = from; i < setter->cluster_count; i++) {
        if (character_of(setter, i) == '\n') {
            return i + 1;
        }
        width += setter->layout.clusters[i].right - setter->layout.clusters[i].left;
        last_break = i > from && may_break_before(setter, i) ? i : last_break;
        if (i > from && !is_gap(setter, i) && width > setter->desc->wrap_pixels * SUBPIXELS) {
            return last_break ? last_break : i;
        }
    }
    return setter->cluster_count;
}

static void shift_glyphs(TextLayout *layout, size_t from, int across) {
    for (size_t i = from; i < layout->glyph_count; i++) {
        layout->glyphs[i].x += across;
    }
}

/* Sets anew, in lines, text that has been measured as one line. Returns the widest's width. */
static int wrap(Typesetter *setter, LineMetrics metrics) {
    TextLayout *layout = &setter->layout;
    layout->glyph_count = 0;
    int widest = 0;
    for (int from = 0, top = 0; from < setter->cluster_count; top += metrics.spacing) {
        int next = find_line_end(setter, from);
        int to = next;
        while (to > from && is_gap(setter, to - 1)) {
            to--;
        }
        size_t first_glyph = layout->glyph_count;
        int width = shape_level(setter, from, to, 0, 0, (top + metrics.ascent) * SUBPIXELS);
        shift_glyphs(layout, first_glyph, setter->desc->is_right_to_left ? -width : 0);
        widest = MAX(widest, width);
        layout->height = top + metrics.height;
        from = next;
    }
    shift_glyphs(layout, 0, setter->desc->is_right_to_left ? widest : 0);
    return widest;
}

TextLayout text_layout_create(Typefaces *faces, const TextLayoutDesc *desc) {
    size_t size = strlen(desc->text) + 1;
    if (size == 1) {
        return (TextLayout){0};
    }
    LineMetrics metrics = typefaces_metrics(faces, desc->pixels);
    Typesetter setter = {
        .desc = desc,
        .characters = allocate(size, sizeof(uint32_t)),
        .clusters = allocate(size, sizeof(LayoutCluster)),
        .buffer = hb_buffer_create(),
        .layout = {.height = metrics.height, .clusters = allocate(size, sizeof(PlacedCluster))}};
    find_clusters(&setter);
    find_directions(&setter);
    find_faces(&setter, faces);
    int width = shape_level(&setter, 0, setter.cluster_count, 0, 0, metrics.ascent * SUBPIXELS);
    if (desc->wrap_pixels > 0 && (width > desc->wrap_pixels * SUBPIXELS || strchr(desc->text, '\n'))) {
        width = wrap(&setter, metrics);
    }
    setter.layout.width = (width + SUBPIXELS - 1) / SUBPIXELS;
    hb_buffer_destroy(setter.buffer);
    free(setter.characters);
    free(setter.clusters);
    return setter.layout;
}

void text_layout_destroy(TextLayout *layout) {
    free(layout->glyphs);
    free(layout->clusters);
    *layout = (TextLayout){0};
}

int text_layout_caret(const TextLayout *layout, size_t offset) {
    int x = 0;
    for (size_t i = 0; i < layout->cluster_count && (i == 0 || layout->clusters[i].offset < offset); i++) {
        PlacedCluster cluster = layout->clusters[i];
        x = (offset > 0) == cluster.is_right_to_left ? cluster.left : cluster.right;
    }
    return x;
}
