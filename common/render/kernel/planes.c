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

/* Places within a mip level have this many bits of fraction, and wrap. */
#define TEXEL_BITS 22

/* How far from a wall its crease reaches, in cells. */
#define CREASE_REACH 0.4F

/* One coordinate of the texels in each row. */
typedef struct RowGradient {
    _Alignas(64) uint32_t start[TILE]; /* The lowest that the row's first patch needs. */
    uint32_t step[TILE];               /* From one patch to the next. */
} RowGradient;

/* What stays the same along each row of a band. */
typedef struct Rows {
    _Alignas(64) float up[TILE];
    float depth[TILE];
    uint32_t wrap[TILE];  /* The size of the mip level, less 1. */
    uint32_t level[TILE]; /* Where it starts in a material. */
    RowGradient u, v;
    uint32_t ramps[TILE][TILE]; /* Each pixel's way from the lowest place of its patch. */
    int stretch, open_stretch;  /* In tiles: near walls, and away from them. */
    float open_depth;           /* Walls beyond this leave no mark on the band. */
} Rows;

typedef struct TileEdge {
    _Alignas(64) float light[3][TILE];
    int32_t material[TILE];
} TileEdge;

/* What each row of one stretch needs. */
typedef struct PlaneSpans {
    _Alignas(64) uint32_t red_blue[TILE];
    uint32_t green[TILE], red_blue_step[TILE], green_step[TILE];
    struct {
        int32_t start[TILE];  /* In the atlas, for the left edge's material. */
        uint32_t place[TILE]; /* The lowest of its pixels', within its first texel. */
    } patches[STRETCH_MAX * PATCHES];
} PlaneSpans;

static int stretch_within(float cells, float tile_cells) {
    int stretch = 1;
    while (stretch < STRETCH_MAX && tile_cells * (float)stretch * 2 < cells) {
        stretch *= 2;
    }
    return stretch;
}

/* `cells` is the coordinate at the first pixel. Returns the way from a patch's lowest place to that pixel. */
INLINE Floats set_gradient(RowGradient *gradient, int at, Floats cells, Floats size, Floats step) {
    Floats lead = greater(-step * (PATCH_LANES - 1), floats(0)) + 0.01F;
    Floats texel = off_whole(cells) * size - lead;
    store_words(gradient->start + at, (Words)to_ints(texel * (1 << TEXEL_BITS)));
    return lead;
}

static void measure_rows(const Plan *plan, const Band *band, Rows *rows) {
    const Viewport *view = &plan->view;
    memcpy(rows->up, band->slopes, sizeof rows->up);
    memcpy(rows->depth, band->plane_depths, sizeof rows->depth);
    /* A stretch is about as wide as a wall is thick. In the open, it need only follow the light map. */
    float deepest = most(rows->depth[0], rows->depth[TILE - 1]);
    float tile_cells = deepest * TILE / view->lens.focal;
    rows->stretch = stretch_within(0.13F, tile_cells);
    rows->open_stretch = stretch_within(1.5F / NODES_PER_CELL, tile_cells);
    rows->open_depth = least(deepest + 2 * CREASE_REACH, VIEW_CELLS - CREASE_REACH);
    float slope = column_slopes(&view->lens, 0)[0];
    for (int at = 0; at < TILE; at += LANES) {
        Floats depth = load_floats(rows->depth + at);
        Floats across = depth / view->lens.focal;
        Floats stretch = 0.6F / greater(magnitude(load_floats(rows->up + at)), floats(1e-3F));
        Ints level =
            mip_level(view, across * TEXTURE_SIZE * greater(stretch, floats(1 / TEXELS_PER_PIXEL_MAX)));
        Floats size = mip_size(level);
        Ints side = to_ints(size);
        store_words(rows->wrap + at, (Words)side - 1);
        store_words(rows->level + at, (Words)MIP_COLUMN(side, level) * COLUMN_TEXELS);

        Floats patch = lesser(across * size, floats(16)) * (PATCH_LANES << TEXEL_BITS);
        store_words(rows->u.step + at, (Words)to_ints(patch * -view->ahead_y));
        store_words(rows->v.step + at, (Words)to_ints(patch * view->ahead_x));
        Floats step = lesser(across * size, floats(TEXELS_PER_PIXEL_MAX));
        Floats step_u = step * -view->ahead_y;
        Floats step_v = step * view->ahead_x;
        Floats x = plan->grid.camera_x + depth * (view->ahead_x - slope * view->ahead_y);
        Floats y = plan->grid.camera_y + depth * (view->ahead_y + slope * view->ahead_x);
        Floats lead_u = set_gradient(&rows->u, at, x, size, step_u);
        Floats lead_v = set_gradient(&rows->v, at, y, size, step_v);
        for (int i = 0; i < LANES; i++) {
            for (int column = 0; column < TILE; column += LANES) {
                Floats pixels = to_floats((to_ints(lane_numbers()) + column) & (PATCH_LANES - 1));
                store_words(rows->ramps[at + i] + column,
                            (Words)pair((lead_u[i] + pixels * step_u[i]) * PATCH_ONE,
                                        (lead_v[i] + pixels * step_v[i]) * PATCH_ONE));
            }
        }
    }
}

/* Stretches that lie side by side, and are equally long. */
typedef struct Run {
    int first_tile, stretch, count;
} Run;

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
static void light_edges(const Plan *plan, const Rows *rows, Run run, TileEdge *edges) {
    int count = run.count + 1;
    const Lens *lens = &plan->view.lens;
    float first = column_slopes(lens, run.first_tile * TILE)[0];
    float step = (float)(run.stretch * TILE) / lens->focal;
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
            int column = MIN((run.first_tile + i * run.stretch) * TILE, plan->strip_count * TILE - 1);
            seen[i + 1] = depth < plan->strips[column / TILE].depth[column % TILE];
            lamps[i + 1] = vecs_choose(seen[i + 1], lamps_at(plan, places[i]), (Vecs){0});
            open[i] = openness(places[i]) * plan->view.plane_light;
            store_words(edges[i].material + at, (Words)material_of(places[i].cell, up));
        }
        for (int i = 0; i < count; i++) {
            TorchLight reach = torch_light_at(plan, floats(first + step * (float)i), up, depth);
            Floats incidence = magnitude(up) * reach.per_ray;
            /* An edge that is behind a wall must not bring the light from there, so it takes a neighbour's.
             */
            Vecs lamp = vecs_choose(seen[i + 1], lamps[i + 1], vecs_choose(seen[i], lamps[i], lamps[i + 2]));
            Vecs light = vecs_step(ambient(plan, reach, lamp), vecs(plan->lighting.torch),
                                   reach.torch * (0.55F + 0.7F * incidence));
            light = vecs_scale(tone(light), open[i]);
            store_floats(edges[i].light[0] + at, light.x);
            store_floats(edges[i].light[1] + at, light.y);
            store_floats(edges[i].light[2] + at, light.z);
        }
    }
}

/* The tiles of a stretch that show, counted across the frame. */
typedef struct Extent {
    int first_tile, count;
} Extent;

/* `skipped` is how many tiles of the stretch come before the extent. */
INLINE void measure_spans(const Rows *rows, Extent extent, int stretch, int skipped, const TileEdge edges[2],
                          PlaneSpans *spans) {
    float per_pixel = 1 / (float)(stretch * TILE);
    for (int at = 0; at < TILE; at += LANES) {
        Vecs first = load_vecs(edges[0].light, at);
        Vecs change = vecs_step(load_vecs(edges[1].light, at), first, floats(-1));
        Vecs start = vecs_step(first, change, floats((float)(skipped * TILE) * per_pixel));
        Channels light = channels_of(start, LIGHT_ONE);
        Channels step = channels_of(change, LIGHT_ONE * per_pixel);
        store_words(spans->red_blue + at, (Words)light.red_blue);
        store_words(spans->green + at, (Words)light.green);
        store_words(spans->red_blue_step + at, (Words)step.red_blue);
        store_words(spans->green_step + at, (Words)step.green);

        Words step_u = load_words(rows->u.step + at);
        Words step_v = load_words(rows->v.step + at);
        Words u = load_words(rows->u.start + at) + step_u * (uint32_t)(extent.first_tile * PATCHES);
        Words v = load_words(rows->v.start + at) + step_v * (uint32_t)(extent.first_tile * PATCHES);
        Words wrap = load_words(rows->wrap + at);
        Words level = load_words(rows->level + at) + load_words(edges[0].material + at);
        for (int i = 0; i < extent.count * PATCHES; i++, u += step_u, v += step_v) {
            store_words(spans->patches[i].start + at,
                        level + (u >> TEXEL_BITS & wrap) * COLUMN_TEXELS + (v >> TEXEL_BITS & wrap));
            store_words(spans->patches[i].place + at,
                        (u << (30 - TEXEL_BITS) & 0x3fff0000U) | (v >> (TEXEL_BITS - 14) & 0x3fffU));
        }
    }
}

/* The texels of LANES pixels, from the one `at` pixels into a tile of the spans. `shift` leads from
 * their material to another. */
INLINE Words fetch(const uint32_t *atlas, ptrdiff_t shift, const PlaneSpans *spans, Words ramp, int row,
                   int tile, int at) {
    int first = tile * PATCHES + at / PATCH_LANES;
    int last = first + (LANES - 1) / PATCH_LANES;
    Floats lanes = lane_numbers();
    Floats start = (Floats)words(spans->patches[first].place[row]);
    start = first == last
                ? start
                : if_less(lanes, floats(PATCH_LANES), start, (Floats)words(spans->patches[last].place[row]));
    Words place = (Words)((Halves)start + (Halves)ramp);
    Ints index = (Ints)choose_words((Ints)kept(words(3)), place >> 14, place >> 28);
    Words texels =
        pick_from_patch(load_patch(atlas + (shift + spans->patches[first].start[row]), COLUMN_TEXELS), index);
    if (first == last) {
        return texels;
    }
    Words later =
        pick_from_patch(load_patch(atlas + (shift + spans->patches[last].start[row]), COLUMN_TEXELS), index);
    return (Words)if_less(lanes, floats(PATCH_LANES), (Floats)texels, (Floats)later);
}

/* Where two materials meet within a tile's row, each pixel looks up its own cell. */
static __attribute__((noinline)) Ints shows_material(const Plan *plan, const Rows *rows, int row, int column,
                                                     int32_t material) {
    Floats depth = floats(rows->depth[row]);
    Places places = places_at(plan, column_slopes(&plan->view.lens, column) * depth, depth);
    return material_of(places.cell, floats(rows->up[row])) == material;
}

/* `mixed` says whether the materials at the two edges differ in this row. */
INLINE void draw_row(const Plan *plan, const Band *band, const Rows *rows, Extent extent,
                     const TileEdge edges[2], const PlaneSpans *spans, int row, bool mixed) {
    const uint32_t *atlas = plan->texels;
    uint32_t *pixels = band->pixels + row * band->stride + extent.first_tile * TILE;
    Channels step = {(Halves)words(spans->red_blue_step[row]), (Halves)words(spans->green_step[row])};
    Halves across = twice(lane_numbers());
    Channels light = {(Halves)words(spans->red_blue[row]) + step.red_blue * across,
                      (Halves)words(spans->green[row]) + step.green * across};
    Words ramps[TILE / LANES];
    Channels dithers[TILE / LANES];
    UNROLLED for (int at = 0; at < TILE; at += LANES) {
        ramps[at / LANES] = load_words(rows->ramps[row] + at % PATCH_LANES);
        dithers[at / LANES] = dither_at(plan, row, at % DITHER_SIDE);
    }
    for (int tile = 0; tile < extent.count; tile++, pixels += TILE) {
        UNROLLED for (int at = 0; at < TILE; at += LANES) {
            Words texels = fetch(atlas, 0, spans, ramps[at / LANES], row, tile, at);
            if (mixed) {
                int32_t other = edges[1].material[row];
                texels = choose_words(
                    shows_material(plan, rows, row, (extent.first_tile + tile) * TILE + at, other),
                    fetch(atlas, other - edges[0].material[row], spans, ramps[at / LANES], row, tile, at),
                    texels);
            }
            store_words(pixels + at, lit(texels, light, dithers[at / LANES]));
            light.red_blue += step.red_blue * LANES;
            light.green += step.green * LANES;
        }
        prefetch_pixels(pixels, STRETCH_MAX);
    }
}

static __attribute__((noinline)) void draw_mixed_row(const Plan *plan, const Band *band, const Rows *rows,
                                                     Extent extent, const TileEdge edges[2],
                                                     const PlaneSpans *spans, int row) {
    draw_row(plan, band, rows, extent, edges, spans, row, true);
}

/* Leaves out the tiles at each end that are all wall. */
INLINE Extent extent_of(const Plan *plan, const Band *band, int first_tile, int stretch) {
    int end = MIN(first_tile + stretch, plan->strip_count);
    while (first_tile < end && wall_fills_band(&plan->strips[first_tile], band)) {
        first_tile++;
    }
    while (first_tile < end && wall_fills_band(&plan->strips[end - 1], band)) {
        end--;
    }
    return (Extent){first_tile, MAX(end - first_tile, 0)};
}

static void draw_run(const Plan *plan, const Band *band, const Rows *rows, Run run, const Extent *extents) {
    TileEdge edges[BATCH + 1];
    light_edges(plan, rows, run, edges);
    for (int i = 0; i < run.count; i++) {
        PlaneSpans spans;
        int skipped = extents[i].first_tile - (run.first_tile + i * run.stretch);
        measure_spans(rows, extents[i], run.stretch, skipped, &edges[i], &spans);
        for (int row = 0; row < TILE; row++) {
            if (edges[i].material[row] == edges[i + 1].material[row]) {
                draw_row(plan, band, rows, extents[i], &edges[i], &spans, row, false);
            } else {
                draw_mixed_row(plan, band, rows, extents[i], &edges[i], &spans, row);
            }
        }
    }
}

/* How long the stretches are around a tile. It is the same for each STRETCH_MAX tiles, and is longer if no
 * wall is near in those or in their neighbours. */
INLINE int stretch_at(const Plan *plan, const Rows *rows, int tile) {
    return plan->strips[tile & -STRETCH_MAX].clear_depth > rows->open_depth ? rows->open_stretch
                                                                            : rows->stretch;
}

void ISA_NAME(planes_draw)(const Plan *plan, const Band *band) {
    Rows rows;
    measure_rows(plan, band, &rows);
    for (int tile = 0; tile < plan->strip_count;) {
        Run run = {tile, stretch_at(plan, &rows, tile), 0};
        Extent extents[BATCH];
        while (run.count < BATCH && tile < plan->strip_count &&
               stretch_at(plan, &rows, tile) == run.stretch) {
            extents[run.count] = extent_of(plan, band, tile, run.stretch);
            tile += run.stretch;
            if (extents[run.count].count == 0) {
                break;
            }
            run.count++;
        }
        if (run.count > 0) {
            draw_run(plan, band, &rows, run, extents);
        }
    }
}
