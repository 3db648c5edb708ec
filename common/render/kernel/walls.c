/* Walls. A tile's texels are fetched by columns, along which they lie together, and then lit by rows. */
#include "common/render/kernel/shading.h"

/* A light of 1 before relief has scaled it. */
#define WALL_LIGHT_ONE (2 * LIGHT_ONE)

/* A wall is filtered once a texel is this many rows tall. */
#define FILTERED_TEXEL_ROWS 2.5F

/* How many tiles are prepared before any is drawn, so that drawing never waits for an address. */
#define BATCH 16

INLINE void store_where(Ints mask, float *to, Floats value) {
    store_floats(to, choose(mask, value, load_floats(to)));
}

/* Fills in those of the LANES columns from `column` on that are not before the face. */
static void measure_face(Plan *plan, const Face *face, int column) {
    const Viewport *view = &plan->view;
    Floats right = column_slopes(&view->lens, column);
    Floats east = view->ahead_x - right * view->ahead_y;
    Floats south = view->ahead_y + right * view->ahead_x;
    Floats facing = greater(magnitude(face->across_x ? east : south), floats(1e-4F));
    Floats raking = face->across_x ? south : east;
    Floats depth = face->empty ? floats(VIEW_CELLS) : within(fabsf(face->plane) / facing, 0.02F, VIEW_CELLS);
    float camera = face->across_x ? plan->grid.camera_y : plan->grid.camera_x;
    Floats u = within(camera - face->u_start + raking * depth, face->u_lowest, face->u_highest);

    Floats cells_per_row = depth / view->lens.focal;
    Ints level = mip_level(view, cells_per_row * TEXTURE_SIZE * greater(0.65F / facing, floats(1)));
    Floats size = mip_size(level);
    Ints side = to_ints(size);
    Ints texels = (int32_t)face->material * MATERIAL_TEXELS +
                  (MIP_COLUMN(side, level) + to_ints(u * size)) * COLUMN_TEXELS;

    Strip *strip = &plan->strips[column / TILE];
    int at = column % TILE;
    Ints mine = lane_numbers() >= (float)(face->first_column - column);
    store_words(strip->texels + at, choose_words(mine, (Words)texels, load_words(strip->texels + at)));
    store_where(mine, strip->depth + at, depth);
    store_where(mine, strip->nearness + at, 1 / depth);
    store_where(mine, strip->top + at, view->lens.horizon - (1 - view->eye_height) / cells_per_row);
    store_where(mine, strip->bottom + at, view->lens.horizon + view->eye_height / cells_per_row);
    store_where(mine, strip->texels_per_row + at, cells_per_row * size);
    store_where(mine, strip->aside + at, greater(u * size - 0.5F, floats(0)) - to_floats(to_ints(u * size)));
    store_where(mine, strip->facing + at, facing);
    store_where(mine, strip->raking + at, raking);
    store_where(mine, strip->tint[0] + at, floats(face->tint.x));
    store_where(mine, strip->tint[1] + at, floats(face->tint.y));
    store_where(mine, strip->tint[2] + at, floats(face->tint.z));
}

static void choose_filtered(const Plan *plan, Strip *strip) {
    /* Samples must be under a texel apart, or they would pass the end of their run of texels. */
    float fastest = least(1 / FILTERED_TEXEL_ROWS, (SAMPLE_ROWS - 1.1F) / (float)(plan->light_rows - 1));
    fastest = plan->view.filters_walls ? fastest : 0;
    strip->is_any_filtered = false;
    strip->is_all_filtered = true;
    for (int at = 0; at < TILE; at += LANES) {
        Ints is_close = load_floats(strip->texels_per_row + at) <= fastest;
        store_floats(strip->filtered_top + at,
                     choose(is_close, load_floats(strip->top + at), floats(INFINITY)));
        strip->is_any_filtered |= any(is_close);
        strip->is_all_filtered &= !any(~is_close);
    }
}

static void measure_clear_depths(Plan *plan) {
    for (int first = 0; first < plan->strip_count; first += STRETCH_MAX) {
        float depth = VIEW_CELLS;
        for (int i = MAX(first - STRETCH_MAX, 0); i < MIN(first + 2 * STRETCH_MAX, plan->strip_count); i++) {
            depth = least(depth, plan->strips[i].shallowest);
        }
        plan->strips[first].clear_depth = depth;
    }
}

void ISA_NAME(walls_measure)(Plan *plan) {
    for (int i = 0; i < plan->face_count; i++) {
        int end = i + 1 < plan->face_count ? plan->faces[i + 1].first_column : plan->strip_count * TILE;
        for (int column = plan->faces[i].first_column / LANES * LANES; column < end; column += LANES) {
            measure_face(plan, &plan->faces[i], column);
        }
    }
    const Viewport *view = &plan->view;
    for (Strip *strip = plan->strips; strip < plan->strips + plan->strip_count; strip++) {
        int nearest = 0;
        int furthest = 0;
        for (int i = 1; i < TILE; i++) {
            nearest = strip->depth[i] < strip->depth[nearest] ? i : nearest;
            furthest = strip->depth[i] > strip->depth[furthest] ? i : furthest;
        }
        strip->highest_top = strip->top[nearest];
        strip->lowest_bottom = strip->bottom[nearest];
        strip->lowest_top = least(strip->top[furthest], view->lens.horizon);
        strip->highest_bottom = most(strip->bottom[furthest], view->lens.horizon);
        strip->deepest = strip->depth[furthest];
        strip->shallowest = strip->depth[nearest];
        choose_filtered(plan, strip);
    }
    measure_clear_depths(plan);
}

void ISA_NAME(walls_light)(Plan *plan) {
    for (int column = 0; column < plan->strip_count * TILE; column += LANES) {
        Strip *strip = &plan->strips[column / TILE];
        int at = column % TILE;
        Floats depth = load_floats(strip->depth + at);
        Vecs lamps = lamps_at(plan, places_at(plan, column_slopes(&plan->view.lens, column) * depth, depth));
        store_floats(strip->lamps[0] + at, lamps.x);
        store_floats(strip->lamps[1] + at, lamps.y);
        store_floats(strip->lamps[2] + at, lamps.z);
    }
}

typedef struct WallLight {
    Vecs colour;
    Floats glint;
} WallLight;

INLINE WallLight light_row(const Plan *plan, const Strip *strip, int at, Floats right, int row) {
    Floats up = floats(row_slope(&plan->view.lens, row));
    Floats depth = load_floats(strip->depth + at);
    TorchLight reach = torch_light_at(plan, right, up, depth);
    Floats incidence = lesser(load_floats(strip->facing + at) * reach.per_ray, floats(1));
    Floats glint = incidence * incidence;
    UNROLLED for (int i = 0; i < 4; i++) {
        glint *= glint;
    }
    /* Lamps hang at about half a wall's height. */
    Floats off_middle = up * depth + (plan->view.eye_height - 0.5F);
    Vecs lamps =
        vecs_scale(load_vecs(strip->lamps, at), greater(1.1F - off_middle * off_middle * 1.6F, floats(0.6F)));
    Vecs light = vecs_step(ambient(plan, reach, lamps), vecs(plan->lighting.torch),
                           reach.torch * (0.45F + 0.55F * incidence));
    /* The faint skirt of the glint is cut off, so that most tiles have none. */
    glint = greater(glint * lesser(reach.torch, floats(0.72F)) - 0.03F, floats(0));
    return (WallLight){vecs_mul(tone(light), load_vecs(strip->tint, at)), glint};
}

static void light_strip(const Plan *plan, int tile, int first_row, StripLight *light) {
    const Strip *strip = &plan->strips[tile];
    light->glints = false;
    float per_row = 1 / (float)plan->light_rows;
    for (int at = 0; at < TILE; at += LANES) {
        Floats right = column_slopes(&plan->view.lens, tile * TILE + at);
        WallLight first = light_row(plan, strip, at, right, first_row);
        WallLight last = light_row(plan, strip, at, right, first_row + plan->light_rows);
        light->glints |= any(first.glint + last.glint > 0);
        Channels colour = channels_of(first.colour, WALL_LIGHT_ONE);
        Channels step =
            channels_of(vecs_step(last.colour, first.colour, floats(-1)), WALL_LIGHT_ONE * per_row);
        Floats glint_step = (last.glint - first.glint) * (RELIEF_ONE * per_row);
        store_words(light->first[0] + at, (Words)colour.red_blue);
        store_words(light->first[1] + at, (Words)colour.green);
        store_words(light->first[2] + at, (Words)twice(first.glint * RELIEF_ONE));
        store_words(light->step[0] + at, (Words)step.red_blue);
        store_words(light->step[1] + at, (Words)step.green);
        store_words(light->step[2] + at, (Words)pair(glint_step, glint_step));
        /* The more the torch rakes a wall, the more the slopes that face it brighten and the others darken.
         */
        Floats rake =
            load_floats(strip->raking + at) * inverse_root(1 + right * right) * (0.99F * RELIEF_ONE);
        store_words(light->rake + at, (Words)pair(rake, rake));
    }
}

/* Where each column of a tile starts in the atlas, for each LANES rows. */
typedef struct Runs {
    _Alignas(64) int32_t starts[TILE / LANES][TILE];
    float parts[TILE / LANES][TILE];
} Runs;

INLINE void find_runs(const Strip *strip, int first_row, Runs *runs) {
    for (int at = 0; at < TILE; at += LANES) {
        Floats top = load_floats(strip->top + at);
        for (int i = 0; i < TILE / LANES; i++) {
            Floats from_top =
                lesser((float)(first_row + i * LANES) + 0.5F - top, load_floats(strip->bottom + at) - top);
            Floats v =
                greater(from_top * load_floats(strip->texels_per_row + at) + COLUMN_PADDING, floats(0));
            Ints whole = to_ints(v);
            store_words(runs->starts[i] + at,
                        load_words(strip->texels + at) + (Words)(whole - COLUMN_PADDING));
            store_floats(runs->parts[i] + at, v - to_floats(whole));
        }
    }
}

/* LANES columns by LANES rows, as rows. */
INLINE void fetch_square(const Plan *plan, const Strip *strip, const Runs *runs, int at, int row,
                         Words square[LANES]) {
    UNROLLED for (int i = 0; i < LANES; i++) {
        Floats down = lane_numbers() * strip->texels_per_row[at + i] + runs->parts[row / LANES][at + i];
        square[i] = pick_from_run(plan->texels + runs->starts[row / LANES][at + i], to_ints(down));
    }
    transpose(square);
}

INLINE void draw_columns(const Plan *plan, const Band *band, const Runs *runs, int tile, int at, bool whole,
                         bool glints) {
    const Strip *strip = &plan->strips[tile];
    const StripLight *light = &band->strip_lights[tile];
    uint16_t rows_down = (uint16_t)(band->top & (plan->light_rows - 1));
    Halves levels[3];
    Halves steps[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        steps[i] = (Halves)load_words(light->step[i] + at);
        levels[i] = (Halves)load_words(light->first[i] + at) + steps[i] * rows_down;
    }
    Halves rake = (Halves)load_words(light->rake + at);

    Floats top = load_floats(strip->top + at) - ((float)band->top + 0.5F);
    Floats bottom = load_floats(strip->bottom + at) - ((float)band->top + 0.5F);
    uint32_t *pixels = band->pixels + tile * TILE + at;
    ptrdiff_t stride = band->stride;
    for (int first_row = 0; first_row < TILE; first_row += LANES) {
        Words square[LANES];
        fetch_square(plan, strip, runs, at, first_row, square);
        UNROLLED for (int i = 0; i < LANES; i++) {
            int row = first_row + i;
            Words colour =
                lit(square[i], wall_relief(square[i], levels, rake, glints), dither_at(plan, row, at));
            if (!whole) {
                colour =
                    choose_words((top <= (float)row) & (bottom > (float)row), colour, load_words(pixels));
            }
            store_words(pixels, colour);
            prefetch_pixels(pixels, 6);
            pixels += stride;
            UNROLLED for (int j = 0; j < 3; j++) {
                levels[j] += steps[j];
            }
        }
    }
}

/* One function for each case. Inlined together, they share their start and run out of registers. */
#define TILE_DRAWER(name, whole, glints)                                                                     \
    static __attribute__((noinline)) void name(const Plan *plan, const Band *band, const Runs *runs,         \
                                               int tile) {                                                   \
        for (int at = 0; at < TILE; at += LANES) {                                                           \
            draw_columns(plan, band, runs, tile, at, whole, glints);                                         \
        }                                                                                                    \
    }
TILE_DRAWER(draw_partial_tile, false, true)
TILE_DRAWER(draw_glinting_tile, true, true)
TILE_DRAWER(draw_matte_tile, true, false)

static void draw_tile(const Plan *plan, const Band *band, const Runs *runs, int tile) {
    if (!wall_fills_band(&plan->strips[tile], band)) {
        draw_partial_tile(plan, band, runs, tile);
    } else if (band->strip_lights[tile].glints) {
        draw_glinting_tile(plan, band, runs, tile);
    } else {
        draw_matte_tile(plan, band, runs, tile);
    }
}

void ISA_NAME(walls_draw)(const Plan *plan, const Band *band) {
    float first_row = (float)band->top + 0.5F;
    SampleBlend blend;
    ISA_NAME(close_walls_measure)(plan, band, &blend);
    for (int next = 0; next < plan->strip_count;) {
        Runs runs[BATCH];
        int tiles[BATCH];
        int count = 0;
        for (; next < plan->strip_count && count < BATCH; next++) {
            const Strip *strip = &plan->strips[next];
            if (first_row + (TILE - 1) < strip->highest_top || first_row >= strip->lowest_bottom) {
                continue;
            }
            if (!band->has_light[next]) {
                band->has_light[next] = true;
                light_strip(plan, next, band->top & -plan->light_rows, &band->strip_lights[next]);
                if (strip->is_any_filtered) {
                    ISA_NAME(close_walls_sample)(plan, band, next);
                }
            }
            if (!strip->is_all_filtered) {
                find_runs(strip, band->top, &runs[count]);
            }
            tiles[count++] = next;
        }
        for (int i = 0; i < count; i++) {
            if (!plan->strips[tiles[i]].is_all_filtered) {
                draw_tile(plan, band, &runs[i], tiles[i]);
            }
            if (plan->strips[tiles[i]].is_any_filtered) {
                ISA_NAME(close_walls_draw)(plan, band, &blend, tiles[i]);
            }
        }
    }
}
