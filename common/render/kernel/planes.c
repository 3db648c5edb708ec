/* Floor and ceiling. Light is found down each edge between tiles, a row to a lane, and blended across. */
#include "common/render/kernel/shading.h"

#define PATCHES (TILE / PATCH_LANES)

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
    int32_t start[TILE], stride[TILE];
    uint32_t ramps[TILE][TILE]; /* Each pixel's way from the first of its patch. */
} Rows;

typedef struct TileEdge {
    _Alignas(64) float light[3][TILE];
    int32_t material[TILE];
} TileEdge;

/* What each row of one tile needs. */
typedef struct Spans {
    _Alignas(64) uint32_t red_blue[TILE];
    uint32_t green[TILE], red_blue_step[TILE], green_step[TILE];
    int32_t patch[PATCHES][TILE];  /* Where it starts within a material. */
    uint32_t place[PATCHES][TILE]; /* Of the patch's first pixel, within the patch. */
} Spans;

static void measure_rows(const Plan *plan, const Band *band, Rows *rows) {
    const View *view = &plan->view;
    for (int row = 0; row < TILE; row++) {
        rows->up[row] = row_slope(&view->lens, band->top + row);
        rows->depth[row] = plane_depth(view, band->top + row);
    }
    for (int at = 0; at < TILE; at += LANES) {
        Floats across = load_floats(rows->depth + at) / view->lens.focal;
        Floats stretch = 0.6F / greater(magnitude(load_floats(rows->up + at)), floats(1e-3F));
        Ints level = mip_level(across * TEXTURE_SIZE * greater(stretch, floats(1 / TEXELS_PER_PIXEL_MAX)));
        Floats size = mip_size(level);
        Ints side = to_ints(size);
        Floats step = lesser(across * size, floats(TEXELS_PER_PIXEL_MAX));
        store_floats(rows->size + at, size);
        store_floats(rows->step_x + at, step * -view->ahead_y);
        store_floats(rows->step_y + at, step * view->ahead_x);
        store_words(rows->start + at, (Words)MIP_START(side, level));
        store_words(rows->stride + at, (Words)(side + COLUMN_PADDING));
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

INLINE void light_edge(const Plan *plan, const Rows *rows, int column, TileEdge *edge) {
    Floats right = floats(column_slopes(&plan->view.lens, column)[0]);
    for (int at = 0; at < TILE; at += LANES) {
        Floats up = load_floats(rows->up + at);
        Floats depth = load_floats(rows->depth + at);
        Places places = places_at(plan, right * depth, depth);
        Reach reach = reach_of(&plan->view, right, up, depth);
        Floats incidence = magnitude(up) * reach.per_ray;
        Vecs light = vecs_step(ambient(plan, reach, lamps_at(plan, places)), vecs(plan->torch),
                               reach.torch * (0.6F + 0.7F * incidence));
        light = vecs_scale(tone(light), openness(places));
        store_floats(edge->light[0] + at, light.x);
        store_floats(edge->light[1] + at, light.y);
        store_floats(edge->light[2] + at, light.z);
        store_words(edge->material + at, (Words)material_of(places.cell, up));
    }
}

/* Splits a coordinate, in texels, into the first texel of a patch and the way from there. */
INLINE Ints start_patch(Floats texel, Floats step, Ints side, Floats *place) {
    Ints first = to_ints(texel + lesser(step * (PATCH_LANES - 1), floats(0)) - 0.01F);
    *place = (texel - to_floats(first)) * PATCH_ONE;
    return first & (side - 1);
}

INLINE void measure_spans(const Plan *plan, const Rows *rows, int column, const TileEdge *left,
                          const TileEdge *right, Spans *spans) {
    const View *view = &plan->view;
    for (int at = 0; at < TILE; at += LANES) {
        Vecs first = load_vecs(left->light, at);
        Channels light = channels_of(first, LIGHT_ONE);
        Channels step =
            channels_of(vecs_step(load_vecs(right->light, at), first, floats(-1)), LIGHT_ONE / TILE);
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
                        load_words(rows->start + at) + (Words)u * load_words(rows->stride + at) + (Words)v);
            store_words(spans->place[patch] + at, (Words)pair(place_x, place_y));
        }
    }
    /* Keeps them in memory, from where a lane is far cheaper to read than from a register. */
    __asm__("" : "+m"(*spans));
}

INLINE Words fetch(const uint32_t *material, const Rows *rows, const Spans *spans, int row, int at) {
    int first = at / PATCH_LANES;
    int last = (at + LANES - 1) / PATCH_LANES;
    Words start = choose_words(lane_numbers() < PATCH_LANES, words(spans->place[first][row]),
                               words(spans->place[last][row]));
    Words place = (Words)((Halves)start + (Halves)load_words(rows->ramps[row] + at));
    Ints index = (Ints)((place >> 28 & 12) | (place >> 14 & 3));
    return pick_from_patches(material + spans->patch[first][row], material + spans->patch[last][row],
                             rows->stride[row], index);
}

/* Where two materials meet within a tile's row, each pixel looks up its own cell. */
static __attribute__((noinline)) Ints shows_material(const Plan *plan, const Rows *rows, int row, int column,
                                                     int32_t material) {
    Floats depth = floats(rows->depth[row]);
    Places places = places_at(plan, column_slopes(&plan->view.lens, column) * depth, depth);
    return material_of(places.cell, floats(rows->up[row])) == material;
}

INLINE void draw_tile(const Plan *plan, const Band *band, const Rows *rows, int column, const TileEdge *left,
                      const TileEdge *right) {
    Spans spans;
    measure_spans(plan, rows, column, left, right, &spans);
    const uint32_t *atlas = plan->texels;
    uint32_t *pixels = band->pixels + column;
    ptrdiff_t stride = band->stride;
    for (int row = 0; row < TILE; row++, pixels += stride) {
        UNROLLED for (int at = 0; at < TILE; at += LANES) {
            Words texels = fetch(atlas + left->material[row], rows, &spans, row, at);
            if (__builtin_expect(left->material[row] != right->material[row], 0)) {
                texels = choose_words(shows_material(plan, rows, row, column + at, right->material[row]),
                                      fetch(atlas + right->material[row], rows, &spans, row, at), texels);
            }
            Halves across = twice(lane_numbers() + (float)at);
            Channels light = {
                (Halves)words(spans.red_blue[row]) + (Halves)words(spans.red_blue_step[row]) * across,
                (Halves)words(spans.green[row]) + (Halves)words(spans.green_step[row]) * across};
            store_words(pixels + at, lit(texels, light, load_words(plan->dither[row] + at)));
        }
        prefetch_pixels(pixels);
    }
}

void ISA_NAME(planes_draw)(const Plan *plan, const Band *band) {
    Rows rows;
    measure_rows(plan, band, &rows);
    TileEdge edges[2];
    int lit_edge = -1;
    for (int tile = 0; tile < plan->strip_count; tile++) {
        if (wall_fills_band(&plan->strips[tile], band)) {
            continue;
        }
        for (int edge = MAX(tile, lit_edge + 1); edge <= tile + 1; edge++) {
            light_edge(plan, &rows, edge * TILE, &edges[edge % 2]);
        }
        lit_edge = tile + 1;
        draw_tile(plan, band, &rows, tile * TILE, &edges[tile % 2], &edges[lit_edge % 2]);
    }
}
