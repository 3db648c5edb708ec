#include "common/render/renderer.h"

#include "common/os/aligned.h"
#include "common/render/ascii.h"
#include "common/render/glyphs.h"
#include "common/render/scene_plan.h"
#include "common/render/worker_pool.h"

#include <assert.h>
#include <stdatomic.h>

/* One thread's working memory. */
typedef struct Desk {
    uint32_t *spare_band; /* For a band that would reach past the frame. */
    Band band;
} Desk;

struct Renderer {
    const Kernel *kernel;
    Plan *plan;
    WorkerPool *worker_pool;
    int thread_count;
    int strip_capacity;
    Desk desks[RENDER_THREADS_MAX];
    Frame unlettered; /* The picture that characters are chosen from. */
};

/* What the crew shares while it draws. */
typedef struct Job {
    const Renderer *renderer;
    Frame frame;
    Frame picture; /* For glyphs. */
    int glyph_width;
    atomic_int next;
} Job;

/* Pixels across the block of a glyph that is painted. */
#define PAINTED_BLOCK_SIDE 2

static const Kernel *kernel_for(RenderIsa isa) {
#ifdef GLOAM_X86_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl");
    if (avx512 && (isa == ISA_AVX512 || isa == ISA_BEST)) {
        return &kernel_avx512;
    }
    if (avx2 && (isa == ISA_AVX2 || isa == ISA_BEST)) {
        return &kernel_avx2;
    }
#endif
    return isa == ISA_BASELINE || isa == ISA_BEST ? &kernel_baseline : NULL;
}

bool render_isa_available(RenderIsa isa) {
    return kernel_for(isa) != NULL;
}

/* Bayer's ordered pattern: the bits of x XOR y and of y, interleaved and reversed. */
static void fill_dither(Plan *plan) {
    for (uint32_t y = 0; y < TILE; y++) {
        for (uint32_t x = 0; x < TILE; x++) {
            uint32_t level = 0;
            for (int bit = 0; bit < 3; bit++) {
                level = level << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
            }
            plan->dither[0][y][x] = 0xc000c000U | level << 16 | level;
            plan->dither[1][y][x] = 0xffffc000U | level;
        }
    }
}

Renderer *renderer_create(const RendererDesc *desc) {
    assert(render_isa_available(desc->isa));
    Renderer *renderer = allocate(1, sizeof *renderer);
    renderer->kernel = kernel_for(desc->isa);
    renderer->plan = allocate_aligned(1, sizeof(Plan));
    fill_dither(renderer->plan);
    renderer->thread_count = CLAMP(desc->threads, 1, RENDER_THREADS_MAX);
    renderer->worker_pool = worker_pool_create(renderer->thread_count);
    renderer->plan->texels = materials_atlas(renderer->worker_pool);
    return renderer;
}

static void free_strips(Renderer *renderer) {
    free(renderer->plan->faces);
    free(renderer->plan->strips);
    for (int i = 0; i < renderer->thread_count; i++) {
        free(renderer->desks[i].spare_band);
        const Band *band = &renderer->desks[i].band;
        free(band->scratch);
        free(band->has_depths);
        free(band->strip_lights);
        free(band->has_light);
    }
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    worker_pool_destroy(renderer->worker_pool);
    free_strips(renderer);
    frame_destroy(renderer->unlettered);
    free(renderer->plan);
    free(renderer);
}

const char *renderer_isa_name(const Renderer *renderer) {
    return renderer->kernel->name;
}

static void make_room(Renderer *renderer, int strip_count) {
    if (strip_count <= renderer->strip_capacity) {
        return;
    }
    free_strips(renderer);
    renderer->strip_capacity = strip_count;
    size_t count = (size_t)strip_count;
    renderer->plan->faces = allocate(count * TILE, sizeof(Face));
    renderer->plan->strips = allocate_aligned(count, sizeof(Strip));
    for (int i = 0; i < renderer->thread_count; i++) {
        renderer->desks[i] = (Desk){allocate_aligned(count * TILE * TILE, sizeof(uint32_t)),
                                    {.scratch = allocate_aligned(count * TILE / BLOCK_WIDTH, sizeof(Scratch)),
                                     .has_depths = allocate_aligned(count, sizeof(bool)),
                                     .strip_lights = allocate_aligned(count, sizeof(StripLight)),
                                     .has_light = allocate_aligned(count, sizeof(bool))}};
    }
}

static void draw_band(const Renderer *renderer, const Desk *desk, Frame frame, int top) {
    uint32_t *pixels = frame.pixels + (ptrdiff_t)top * frame.stride;
    int rows = MIN(TILE, frame.height - top);
    bool fits = rows == TILE && frame.width % TILE == 0;
    Band band = desk->band;
    band.top = top;
    band.pixels = fits ? pixels : desk->spare_band;
    band.stride = fits ? frame.stride : renderer->plan->strip_count * TILE;
    renderer->kernel->draw_band(renderer->plan, &band);
    for (int row = 0; row < rows && !fits; row++) {
        memcpy(pixels + (ptrdiff_t)row * frame.stride, band.pixels + row * band.stride,
               (size_t)frame.width * sizeof *pixels);
    }
}

static void draw_bands(void *context, int member) {
    Job *job = context;
    int share = job->renderer->plan->light_rows;
    int height = job->frame.height;
    for (int first = atomic_fetch_add(&job->next, share); first < height;
         first = atomic_fetch_add(&job->next, share)) {
        for (int top = first; top < MIN(first + share, height); top += TILE) {
            draw_band(job->renderer, &job->renderer->desks[member], job->frame, top);
        }
    }
}

static void draw_picture(Renderer *renderer, const Scene *scene, Frame frame, Viewport view) {
    Plan *plan = renderer->plan;
    plan->strip_count = (frame.width + TILE - 1) / TILE;
    make_room(renderer, plan->strip_count);
    plan->view = view;
    /* Light changes little over a few degrees. */
    plan->light_rows = TILE;
    while (plan->light_rows < 8 * TILE && (float)plan->light_rows * 28 < view.lens.focal) {
        plan->light_rows *= 2;
    }
    cell_grid_update(&plan->grid, &scene->terrain, scene->camera.position);
    plan->face_count = faces_find(plan->faces, scene, &plan->view, &plan->grid);
    renderer->kernel->measure_walls(plan);
    plan_scene(plan, scene);
    renderer->kernel->light(plan);
    worker_pool_run(renderer->worker_pool, draw_bands, &(Job){.renderer = renderer, .frame = frame});
}

static Frame unlettered_frame(Renderer *renderer, int width, int height) {
    Frame *kept = &renderer->unlettered;
    if (width > kept->width || height > kept->height) {
        frame_destroy(*kept);
        *kept = frame_create(MAX(width, kept->width), MAX(height, kept->height));
    }
    return (Frame){kept->pixels, width, height, kept->stride};
}

static void paint_glyphs(void *context, int member) {
    (void)member;
    Job *job = context;
    int rows = job->picture.height / (2 * PAINTED_BLOCK_SIDE);
    for (int row = atomic_fetch_add(&job->next, 1); row < rows; row = atomic_fetch_add(&job->next, 1)) {
        glyphs_paint_row(job->frame, job->picture, PAINTED_BLOCK_SIDE, job->glyph_width, row);
    }
}

static void draw_lettered(Renderer *renderer, const Scene *scene, Frame frame) {
    int width = CLAMP(frame.height / 120, GLYPH_WIDTH, GLYPH_WIDTH_MAX);
    int columns = (frame.width + width - 1) / width;
    int rows = (frame.height + 2 * width - 1) / (2 * width);
    Frame picture = unlettered_frame(renderer, columns * PAINTED_BLOCK_SIDE, rows * 2 * PAINTED_BLOCK_SIDE);
    /* The same lens in smaller pixels, so that scene_project holds for this look too. */
    Viewport view = view_of(scene, frame.width, frame.height);
    float scale = (float)PAINTED_BLOCK_SIDE / (float)width;
    view.lens = (Lens){view.lens.focal * scale, view.lens.centre_x * scale, view.lens.horizon * scale};
    view.width = picture.width;
    view.height = picture.height;
    draw_picture(renderer, scene, picture, view);
    worker_pool_run(renderer->worker_pool, paint_glyphs,
                    &(Job){.frame = frame, .picture = picture, .glyph_width = width});
}

void renderer_draw(Renderer *renderer, const Scene *scene, Frame frame) {
    assert(frame.width >= 1 && frame.width <= FRAME_SIDE_MAX && frame.stride >= frame.width);
    assert(frame.height >= 1 && frame.height <= FRAME_SIDE_MAX);
    if (scene->ascii_look) {
        draw_lettered(renderer, scene, frame);
    } else {
        draw_picture(renderer, scene, frame, view_of(scene, frame.width, frame.height));
    }
}

void renderer_draw_text(Renderer *renderer, const Scene *scene, int columns, int rows, char *text) {
    assert(columns >= 1 && columns <= ASCII_SIDE_MAX && rows >= 1 && rows <= ASCII_SIDE_MAX);
    int side = MAX(columns, rows) <= 160 ? 6 : 2;
    Frame picture = unlettered_frame(renderer, columns * side, rows * 2 * side);
    /* In so few characters, the maze only reads with plain walls against a dark floor and ceiling. */
    Viewport view = view_of(scene, picture.width, picture.height);
    view.blur = POST_TEXELS - 1;
    view.plane_light = 0.35F;
    draw_picture(renderer, scene, picture, view);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            *text++ = glyph_of_block(picture, side, column, row);
        }
        *text++ = '\n';
    }
    *text = '\0';
}
