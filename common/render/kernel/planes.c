/* Floor and ceiling. A band is cut into stretches of one or more tiles. Light is found down their edges, a
 * row to a lane, and blended across. */
#include "common/render/kernel/shading.h"

/* How many pixels of a row take their texels from one patch. */
#define PATCH_LANES 8
#define PATCHES (TILE / PATCH_LANES)

/* How many stretches have their edges lit together, so that the long sums overlap. */
#define BATCH 16

/* A patch is 4 texels wide, and its first pixel may lie anywhere in the first of them. */
#define TEXELS_PER_PIXEL_MAX (2.95F / (PATCH_LANES - 1))

/* Places within a patch have this many bits of fraction, on each axis, in half a word. */
#define PATCH_ONE 16384.0F

/* What stays the same along each row of a band. */
typedef struct Rows {
    _Alignas(64) float up[TILE];
    float depth[TILE];
    float size[TILE];                 /* Of the mip level. */
    float step_x[TILE], step_y[TILE]; /* Texels from one pixel to the next. */
    int32_t first_column[TILE];
    uint32_t ramps[TILE][TILE]; /* Each pixel's way from the first of its patch. */
    int stretch;                /* In tiles. */
} Rows;

typedef struct TileEdge {
    _Alignas(64) float light[3][TILE];
    int32_t material[TILE];
} TileEdge;

/* What each row of one tile needs. */
typedef struct Spans {
    _Alignas(64) uint32_t red_blue[TILE];
    uint32_t green[TILE], red_blue_step[TILE], green_step[TILE];
    int32_t patch[PATCHES][TILE];  /* Where it starts in the atlas, for the left edge's material. */
    uint32_t place[PATCHES][TILE]; /* Of the patch's first pixel, within the patch. */
} Spans;

static void measure_rows(const Plan *plan, const Band *band, Rows *rows) {
    const View *view = &plan->view;
    memcpy(rows->up, band->slopes, sizeof rows->up);
    memcpy(rows->depth, band->plane_depths, sizeof rows->depth);
    /* A stretch is as long as can be, while still no wider than a wall is thick. */
    float tile_cells = most(rows->depth[0], rows->depth[TILE - 1]) * TILE / view->lens.focal;
    rows->stretch = 1;
    while (rows->stretch < 8 && tile_cells * (float)rows->stretch < 0.065F) {
        rows->stretch *= 2;
    }
    for (int at = 0; at < TILE; at += LANES) {
        Floats across = load_floats(rows->depth + at) / view->lens.focal;
        Floats stretch = 0.6F / greater(magnitude(load_floats(rows->up + at)), floats(1e-3F));
        Ints level =
            mip_level(view, across * TEXTURE_SIZE * greater(stretch, floats(1 / TEXELS_PER_PIXEL_MAX)));
        Floats size = mip_size(level);
        Ints side = to_ints(size);
        Floats step = lesser(across * size, floats(TEXELS_PER_PIXEL_MAX));
        store_floats(rows->size + at, size);
        store_floats(rows->step_x + at, step * -view->ahead_y);
        store_floats(rows->step_y + at, step * view->ahead_x);
        store_words(rows->first_column + at, (Words)MIP_COLUMN(side, level));
    }
    for (int row = 0; row < TILE; row++) {
        for (int at = 0; at < TILE; at += LANES) {
            Floats pixels = to_floats(to_ints(lane_numbers() + (float)at) & (PATCH_LANES - 1)) * PATCH_ONE;
            store_words(rows->ramps[row] + at,
                        (Words)pair(pixels * rows->step_x[row], pixels * rows->step_y[row]));
        }
    }
}

/* 1 in the open, and less beside a wall or a post. */
INLINE Floats openness(Places places) {
    Ints east = places.part_x > 0.5F;
    Ints south = places.part_y > 0.5F;
    Floats to_x = 0.5F - magnitude(places.part_x - 0.5F);
    Floats to_y = 0.5F - magnitude(places.part_y - 0.5F);
    Words post = choose_words(south, choose_words(east, words(CELL_POST_SE), words(CELL_POST_SW)),
                              choose_words(east, words(CELL_POST_NE), words(CELL_POST_NW)));
    Words wall_x = choose_words(east, words(CELL_EAST), words(CELL_WEST));
    Words wall_y = choose_words(south, words(CELL_SOUTH), words(CELL_NORTH));
    Floats gap = choose((places.cell & post) != 0, root(to_x * to_x + to_y * to_y), floats(1));
    gap = choose((places.cell & wall_x) != 0, lesser(gap, to_x), gap);
    gap = choose((places.cell & wall_y) != 0, lesser(gap, to_y), gap);
    Floats shade = within(1.18F - gap * 3, 0, 1);
    return 1 - 0.62F * shade * shade;
}

INLINE Ints material_of(Words cell, Floats up) {
    return (Ints)choose_words(up > 0, cell >> CELL_CEILING_SHIFT, cell >> CELL_FLOOR_SHIFT & 255) *
           MATERIAL_TEXELS;
}

/* In three short passes, as a processor overlaps those far better than one long one. */
static void light_edges(const Plan *plan, const Rows *rows, int first_tile, int count, TileEdge *edges) {
    const Lens *lens = &plan->view.lens;
    float first = column_slopes(lens, first_tile * TILE)[0];
    float step = (float)(rows->stretch * TILE) / lens->focal;
    for (int at = 0; at < TILE; at += LANES) {
        Floats up = load_floats(rows->up + at);
        Floats depth = load_floats(rows->depth + at);
        Places places[BATCH + 1];
        /* These two count from 1, and have a hidden edge at each end. */
        Ints seen[BATCH + 3];
        Vecs lamps[BATCH + 3];
        seen[0] = seen[count + 1] = (Ints){0};
        lamps[0] = lamps[count + 1] = (Vecs){0};
        Floats open[BATCH + 1];
        for (int i = 0; i < count; i++) {
            places[i] = places_at(plan, (first + step * (float)i) * depth, depth);
        }
        for (int i = 0; i < count; i++) {
            int column = MIN((first_tile + i * rows->stretch) * TILE, plan->strip_count * TILE - 1);
            seen[i + 1] = depth < plan->strips[column / TILE].depth[column % TILE];
            lamps[i + 1] = vecs_choose(seen[i + 1], lamps_at(plan, places[i]), (Vecs){0});
            open[i] = openness(places[i]) * plan->view.plane_light;
            store_words(edges[i].material + at, (Words)material_of(places[i].cell, up));
        }
        for (int i = 0; i < count; i++) {
            Reach reach = reach_of(&plan->view, floats(first + step * (float)i), up, depth);
            Floats incidence = magnitude(up) * reach.per_ray;
            /* An edge that is behind a wall must not bring the light from there, so it takes a neighbour's.
             */
            Vecs lamp = vecs_choose(seen[i + 1], lamps[i + 1], vecs_choose(seen[i], lamps[i], lamps[i + 2]));
            Vecs light = vecs_step(ambient(plan, reach, lamp), vecs(plan->torch),
                                   reach.torch * (0.55F + 0.7F * incidence));
            light = vecs_scale(tone(light), open[i]);
            store_floats(edges[i].light[0] + at, light.x);
            store_floats(edges[i].light[1] + at, light.y);
            store_floats(edges[i].light[2] + at, light.z);
        }
    }
}

/* Splits a coordinate, in texels, into the first texel of a patch and the way from there. */
INLINE Ints start_patch(Floats texel, Floats step, Ints side, Floats *place) {
    Ints first = to_ints(texel + lesser(step * (PATCH_LANES - 1), floats(0)) - 0.01F);
    *place = (texel - to_floats(first)) * PATCH_ONE;
    return first & (side - 1);
}

INLINE void measure_spans(const Plan *plan, const Rows *rows, int column, const TileEdge edges[2],
                          Spans *spans) {
    const View *view = &plan->view;
    float per_pixel = 1 / (float)(rows->stretch * TILE);
    Floats into_stretch = floats((float)(column & (rows->stretch * TILE - 1)) * per_pixel);
    for (int at = 0; at < TILE; at += LANES) {
        Vecs first = load_vecs(edges[0].light, at);
        Vecs change = vecs_step(load_vecs(edges[1].light, at), first, floats(-1));
        Channels light = channels_of(vecs_step(first, change, into_stretch), LIGHT_ONE);
        Channels step = channels_of(change, LIGHT_ONE * per_pixel);
        store_words(spans->red_blue + at, (Words)light.red_blue);
        store_words(spans->green + at, (Words)light.green);
        store_words(spans->red_blue_step + at, (Words)step.red_blue);
        store_words(spans->green_step + at, (Words)step.green);

        Floats depth = load_floats(rows->depth + at);
        Floats size = load_floats(rows->size + at);
        UNROLLED for (int patch = 0; patch < PATCHES; patch++) {
            float slope = column_slopes(&view->lens, column + patch * PATCH_LANES)[0];
            Floats x =
                greater(plan->grid.camera_x + depth * (view->ahead_x - slope * view->ahead_y), floats(1));
            Floats y =
                greater(plan->grid.camera_y + depth * (view->ahead_y + slope * view->ahead_x), floats(1));
            Floats place_x;
            Floats place_y;
            Ints u = start_patch(x * size, load_floats(rows->step_x + at), to_ints(size), &place_x);
            Ints v = start_patch(y * size, load_floats(rows->step_y + at), to_ints(size), &place_y);
            store_words(spans->patch[patch] + at,
                        (load_words(rows->first_column + at) + (Words)u) * COLUMN_TEXELS + (Words)v +
                            load_words(edges[0].material + at));
            store_words(spans->place[patch] + at, (Words)pair(place_x, place_y));
        }
    }
    /* Keeps them in memory, from where a lane is far cheaper to read than from a register. */
    __asm__("" : "+m"(*spans));
}

/* `shift` leads from the material of the spans to another. */
INLINE Words fetch(const uint32_t *atlas, int32_t shift, const Rows *rows, const Spans *spans, int row,
                   int at) {
    int first = at / PATCH_LANES;
    int last = (at + LANES - 1) / PATCH_LANES;
    Ints in_first = lane_numbers() < PATCH_LANES;
    Words start = words(spans->place[first][row]);
    start = first == last ? start : choose_words(in_first, start, words(spans->place[last][row]));
    Words place = (Words)((Halves)start + (Halves)load_words(rows->ramps[row] + at));
    Ints index = (Ints)choose_words((Ints)kept(words(3)), place >> 14, place >> 28);
    Words texels =
        pick_from_patch(load_patch(atlas + (shift + spans->patch[first][row]), COLUMN_TEXELS), index);
    if (first == last) {
        return texels;
    }
    return choose_words(
        in_first, texels,
        pick_from_patch(load_patch(atlas + (shift + spans->patch[last][row]), COLUMN_TEXELS), index));
}

/* Where two materials meet within a tile's row, each pixel looks up its own cell. */
static __attribute__((noinline)) Ints shows_material(const Plan *plan, const Rows *rows, int row, int column,
                                                     int32_t material) {
    Floats depth = floats(rows->depth[row]);
    Places places = places_at(plan, column_slopes(&plan->view.lens, column) * depth, depth);
    return material_of(places.cell, floats(rows->up[row])) == material;
}

/* `mixed` says whether the materials at the two edges differ in any row. */
INLINE void draw_tile(const Plan *plan, const Band *band, const Rows *rows, int column,
                      const TileEdge edges[2], const Spans *spans, bool mixed) {
    const uint32_t *atlas = plan->texels;
    uint32_t *pixels = band->pixels + column;
    ptrdiff_t stride = band->stride;
    for (int row = 0; row < TILE; row++, pixels += stride) {
        UNROLLED for (int at = 0; at < TILE; at += LANES) {
            Words texels = fetch(atlas, 0, rows, spans, row, at);
            int32_t other = edges[1].material[row];
            if (mixed && other != edges[0].material[row]) {
                texels =
                    choose_words(shows_material(plan, rows, row, column + at, other),
                                 fetch(atlas, other - edges[0].material[row], rows, spans, row, at), texels);
            }
            Halves across = twice(lane_numbers() + (float)at);
            Channels light = {
                (Halves)words(spans->red_blue[row]) + (Halves)words(spans->red_blue_step[row]) * across,
                (Halves)words(spans->green[row]) + (Halves)words(spans->green_step[row]) * across};
            store_words(pixels + at, lit(plan, texels, light, row, at));
        }
        prefetch_pixels(pixels);
    }
}

INLINE bool shows_planes(const Plan *plan, const Band *band, int first_tile, int count) {
    bool shows = false;
    for (int tile = first_tile; tile < MIN(first_tile + count, plan->strip_count); tile++) {
        shows |= !wall_fills_band(&plan->strips[tile], band);
    }
    return shows;
}

static void draw_stretch(const Plan *plan, const Band *band, const Rows *rows, int first_tile,
                         const TileEdge edges[2]) {
    bool mixed = false;
    for (int at = 0; at < TILE; at += LANES) {
        mixed |= any(load_words(edges[0].material + at) != load_words(edges[1].material + at));
    }
    for (int tile = first_tile; tile < first_tile + rows->stretch; tile++) {
        if (!shows_planes(plan, band, tile, 1)) {
            continue;
        }
        Spans spans;
        measure_spans(plan, rows, tile * TILE, edges, &spans);
        if (mixed) {
            draw_tile(plan, band, rows, tile * TILE, edges, &spans, true);
        } else {
            draw_tile(plan, band, rows, tile * TILE, edges, &spans, false);
        }
    }
}

void ISA_NAME(planes_draw)(const Plan *plan, const Band *band) {
    Rows rows;
    measure_rows(plan, band, &rows);
    for (int tile = 0; tile < plan->strip_count;) {
        int count = 0;
        while (count < BATCH && shows_planes(plan, band, tile + count * rows.stretch, rows.stretch)) {
            count++;
        }
        TileEdge edges[BATCH + 1];
        if (count > 0) {
            light_edges(plan, &rows, tile, count + 1, edges);
        }
        for (int i = 0; i < count; i++) {
            draw_stretch(plan, band, &rows, tile + i * rows.stretch, &edges[i]);
        }
        tile += MAX(count, 1) * rows.stretch;
    }
}
