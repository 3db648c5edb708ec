#include "common/render/renderer.h"

#include "common/os/aligned.h"
#include "common/render/ascii.h"
#include "common/render/scene_plan.h"
#include "common/render/worker_pool.h"

#include <assert.h>

/* One thread's working memory. */
typedef struct ThreadBuffers {
    uint32_t *spare_band; /* For a band that would reach past the frame. */
    Band band;
} ThreadBuffers;

struct Renderer {
    const Kernel *kernel;
    Plan *plan;
    WorkerPool *pool;
    int thread_count;
    int strip_capacity;
    ThreadBuffers buffers[RENDER_THREADS_MAX];
    Frame ascii_source; /* The picture that characters are chosen from. */
    Frame proof;
    StratumAtlas atlas;
};

/* What the threads share while they draw. */
typedef struct DrawJob {
    const Renderer *renderer;
    Frame frame;
    Frame picture; /* For glyphs. */
    int glyph_width;

} DrawJob;

/* Pixels across the block of a glyph that is painted. */
#define PAINTED_BLOCK_SIDE 2

#define PROOF_SIDE 160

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

Frame frame_create(int width, int height) {
    assert(width >= 1 && width <= FRAME_SIDE_MAX && height >= 1 && height <= FRAME_SIDE_MAX);
    int line = CACHE_LINE / sizeof(uint32_t);
    int stride = (width + line - 1) / line * line;
    return (Frame){allocate_aligned((size_t)stride * (size_t)height, sizeof(uint32_t)), width, height,
                   stride};
}

void frame_destroy(Frame frame) {
    free(frame.pixels);
}

Renderer *renderer_create(const RendererDesc *desc) {
    assert(render_isa_available(desc->isa));
    Renderer *renderer = allocate(1, sizeof *renderer);
    renderer->kernel = kernel_for(desc->isa);
    renderer->plan = allocate_aligned(1, sizeof(Plan));
    fill_dither(renderer->plan);
    renderer->proof = frame_create(PROOF_SIDE, PROOF_SIDE);
    renderer->thread_count = CLAMP(desc->threads, 1, RENDER_THREADS_MAX);
    renderer->pool = worker_pool_create(renderer->thread_count);
    renderer->plan->texels = materials_atlas(renderer->pool);
    skins_prepare();
    return renderer;
}

static void free_strips(Renderer *renderer) {
    free(renderer->plan->faces);
    free(renderer->plan->strips);
    for (int i = 0; i < renderer->thread_count; i++) {
        free(renderer->buffers[i].spare_band);
        const Band *band = &renderer->buffers[i].band;
        free(band->depths);
        free(band->has_depths);
        free(band->strip_lights);
        free(band->strip_samples);
        free(band->has_light);
    }
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    worker_pool_destroy(renderer->pool);
    free_strips(renderer);
    frame_destroy(renderer->ascii_source);
    frame_destroy(renderer->proof);
    materials_clear(&renderer->atlas);
    free(renderer->plan);
    free(renderer);
}

const char *renderer_isa_name(const Renderer *renderer) {
    return renderer->kernel->name;
}

void renderer_prepare(Renderer *renderer, Stratum stratum) {
    materials_prepare(&renderer->atlas, stratum);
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
        renderer->buffers[i] =
            (ThreadBuffers){allocate_aligned(count * TILE * TILE, sizeof(uint32_t)),
                            {.depths = allocate_aligned(count * TILE / BLOCK_WIDTH, sizeof(DepthBlock)),
                             .has_depths = allocate_aligned(count, sizeof(bool)),
                             .strip_lights = allocate_aligned(count, sizeof(StripLight)),
                             .strip_samples = allocate_aligned(count, sizeof(StripSamples)),
                             .has_light = allocate_aligned(count, sizeof(bool))}};
    }
}

static void draw_band(const Renderer *renderer, const ThreadBuffers *buffers, Frame frame, int top) {
    uint32_t *pixels = frame.pixels + (ptrdiff_t)top * frame.stride;
    int rows = MIN(TILE, frame.height - top);
    bool fits = rows == TILE && frame.width % TILE == 0;
    Band band = buffers->band;
    band.top = top;
    band.pixels = fits ? pixels : buffers->spare_band;
    band.stride = fits ? frame.stride : renderer->plan->strip_count * TILE;
    renderer->kernel->draw_band(renderer->plan, &band);
    for (int row = 0; row < rows && !fits; row++) {
        memcpy(pixels + (ptrdiff_t)row * frame.stride, band.pixels + row * band.stride,
               (size_t)frame.width * sizeof *pixels);
    }
}

/* An item is the bands that share their light on walls. */
static void draw_bands(void *context, int thread, int item) {
    const DrawJob *job = context;
    int rows = job->renderer->plan->light_rows;
    for (int top = item * rows; top < MIN((item + 1) * rows, job->frame.height); top += TILE) {
        draw_band(job->renderer, &job->renderer->buffers[thread], job->frame, top);
    }
}

static void draw_picture(Renderer *renderer, const Scene *scene, Frame frame, Viewport view, Grade grade) {
    Plan *plan = renderer->plan;
    plan->grade = grade;
    plan->strip_count = (frame.width + TILE - 1) / TILE;
    make_room(renderer, plan->strip_count);
    plan->view = view;
    /* Light changes little over a few degrees. */
    plan->light_rows = TILE;
    while (plan->light_rows < 8 * TILE && (float)plan->light_rows * 28 < view.lens.focal) {
        plan->light_rows *= 2;
    }
    cell_grid_update(&plan->grid, scene);
    plan->texels = materials_of_stratum(&renderer->atlas, plan->grid.stratum, renderer->pool);
    plan->face_count = faces_find(plan->faces, scene, &plan->view, &plan->grid);
    renderer->kernel->measure_walls(plan);
    plan_scene(plan, scene);
    renderer->kernel->light(plan);
    worker_pool_for(renderer->pool, (frame.height + plan->light_rows - 1) / plan->light_rows, draw_bands,
                    &(DrawJob){.renderer = renderer, .frame = frame});
}

/* The same picture in smaller pixels. */
static Viewport view_scaled(Viewport view, float scale, Frame picture) {
    view.lens = (Lens){view.lens.focal * scale, view.lens.centre_x * scale, view.lens.horizon * scale};
    view.width = picture.width;
    view.height = picture.height;
    return view;
}

/* A negative is exposed by a small copy of the picture, so that it is little brighter than what it replaces.
 */
static void draw_graded(Renderer *renderer, const Scene *scene, Frame frame, Viewport view) {
    Grade grade = grade_of(scene);
    if (scene->negative > 0) {
        float scale = least((float)PROOF_SIDE / (float)MAX(frame.width, frame.height), 1);
        Frame proof = renderer->proof;
        proof.width = CLAMP((int)((float)frame.width * scale), 1, PROOF_SIDE);
        proof.height = CLAMP((int)((float)frame.height * scale), 1, PROOF_SIDE);
        draw_picture(renderer, scene, proof, view_scaled(view, scale, proof), grade);
        grade.negative = negative_of(scene, proof);
    }
    draw_picture(renderer, scene, frame, view, grade);
}

static Frame ascii_source_frame(Renderer *renderer, int width, int height) {
    Frame *kept = &renderer->ascii_source;
    if (width > kept->width || height > kept->height) {
        frame_destroy(*kept);
        *kept = frame_create(MAX(width, kept->width), MAX(height, kept->height));
    }
    return (Frame){kept->pixels, width, height, kept->stride};
}

static void paint_glyphs(void *context, int thread, int row) {
    (void)thread;
    const DrawJob *job = context;
    glyphs_paint_row(job->frame, job->picture, PAINTED_BLOCK_SIDE, job->glyph_width, row);
}

static void draw_ascii(Renderer *renderer, const Scene *scene, Frame frame) {
    int width = CLAMP(frame.height / 120, GLYPH_WIDTH, GLYPH_WIDTH_MAX);
    int columns = (frame.width + width - 1) / width;
    int rows = (frame.height + 2 * width - 1) / (2 * width);
    Frame picture = ascii_source_frame(renderer, columns * PAINTED_BLOCK_SIDE, rows * 2 * PAINTED_BLOCK_SIDE);
    /* The same lens in smaller pixels, so that scene_project holds for this look too. */
    Viewport view = view_of(scene, frame.width, frame.height);
    float scale = (float)PAINTED_BLOCK_SIDE / (float)width;
    draw_graded(renderer, scene, picture, view_scaled(view, scale, picture));
    worker_pool_for(renderer->pool, rows, paint_glyphs,
                    &(DrawJob){.frame = frame, .picture = picture, .glyph_width = width});
}

void renderer_draw(Renderer *renderer, const Scene *scene, Frame frame) {
    assert(frame.width >= 1 && frame.width <= FRAME_SIDE_MAX && frame.stride >= frame.width);
    assert(frame.height >= 1 && frame.height <= FRAME_SIDE_MAX);
    if (scene->ascii_look) {
        draw_ascii(renderer, scene, frame);
    } else {
        draw_graded(renderer, scene, frame, view_of(scene, frame.width, frame.height));
    }
}

void renderer_draw_text(Renderer *renderer, const Scene *scene, int columns, int rows, char *text) {
    assert(columns >= 1 && columns <= ASCII_SIDE_MAX && rows >= 1 && rows <= ASCII_SIDE_MAX);
    int side = MAX(columns, rows) <= 160 ? 6 : 2;
    Frame picture = ascii_source_frame(renderer, columns * side, rows * 2 * side);
    /* In so few characters, the maze only reads with plain walls against a dark floor and ceiling. */
    Viewport view = view_of(scene, picture.width, picture.height);
    view.blur = POST_TEXELS - 1;
    view.filters_walls = false;
    view.plane_light = 0.35F;
    draw_graded(renderer, scene, picture, view);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            *text++ = glyph_of_block(picture, side, column, row);
        }
        *text++ = '\n';
    }
    *text = '\0';
}
