#include "common/render/materials.h"

#include "common/os/aligned.h"
#include "common/os/thread.h"
#include "common/render/decor.h"

#include <stdlib.h>
#include <string.h>

#define WRAP (TEXTURE_SIZE - 1)

/* A texel before it is packed. */
typedef struct BakedTexel {
    Vec colour;
    float slope, gloss;
} BakedTexel;

/* Working memory for one material. */
typedef struct BakeBuffers {
    float heights[TEXTURE_SIZE][TEXTURE_SIZE];
    BakedTexel baked[TEXTURE_SIZE][TEXTURE_SIZE];
} BakeBuffers;

typedef struct BakeJob {
    ValueNoise noise;
    const Decor *decor; /* NULL for a maze with no strata. */
    uint32_t *texels;
} BakeJob;

/* Set once, and shared by every renderer. */
static uint32_t *shared_block;

/* The torch is always at about half a wall's height, so the light's vertical part can be baked in. Floors and
 * ceilings are seen from all sides, and only their slopes darken. */
static void bake_relief(BakeBuffers *buffers, bool upright) {
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            float across = buffers->heights[(u + 1) & WRAP][v] - buffers->heights[(u - 1) & WRAP][v];
            float down = buffers->heights[u][(v + 1) & WRAP] - buffers->heights[u][(v - 1) & WRAP];
            float scale = 1 / sqrtf(4 + across * across + down * down);
            float from_above = upright ? (float)v / TEXTURE_SIZE * 0.7F + 0.05F : 0.3F;
            float light = 0.5F + scale * (1 + down * from_above + (upright ? 0 : across * 0.2F));
            BakedTexel *texel = &buffers->baked[u][v];
            texel->colour = vec_scale(texel->colour, light);
            texel->slope = across * scale;
        }
    }
}

static uint32_t level_of(float share, float top) {
    return (uint32_t)(bound(share, 0, 1) * top + 0.5F);
}

static void store_level(const BakeBuffers *buffers, uint32_t *material, int level) {
    int size = TEXTURE_SIZE >> level;
    int height = size + COLUMN_PADDING;
    uint32_t *texels = material + MIP_COLUMN(size, level) * COLUMN_TEXELS;
    for (int u = 0; u < size; u++) {
        uint32_t *column = texels + u * COLUMN_TEXELS;
        for (int v = 0; v < size; v++) {
            const BakedTexel *texel = &buffers->baked[u][v];
            column[v] = level_of(texel->slope / 2 + 0.5F, 31) << 27 | level_of(texel->gloss, 7) << 24 |
                        level_of(texel->colour.x, 255) << 16 | level_of(texel->colour.y, 255) << 8 |
                        level_of(texel->colour.z, 255);
        }
        for (int v = size; v < height; v++) {
            column[v] = column[v - size];
        }
    }
    for (int u = size; u < size + SPARE_COLUMNS; u++) {
        memcpy(texels + u * COLUMN_TEXELS, texels + (u - size) * COLUMN_TEXELS,
               (size_t)height * sizeof *texels);
    }
}

static void halve(BakeBuffers *buffers, int size) {
    for (int u = 0; u < size / 2; u++) {
        for (int v = 0; v < size / 2; v++) {
            BakedTexel mean = {0};
            for (int i = 0; i < 4; i++) {
                const BakedTexel *texel = &buffers->baked[2 * u + i / 2][2 * v + i % 2];
                mean.colour = vec_add(mean.colour, vec_scale(texel->colour, 0.25F));
                mean.slope += texel->slope / 4;
                mean.gloss += texel->gloss / 4;
            }
            buffers->baked[u][v] = mean;
        }
    }
}

static void paint(void *context, int thread, int item) {
    (void)thread;
    const BakeJob *job = context;
    Material material = (Material)item;
    if (job->decor && !decor_uses(job->decor, material)) {
        return;
    }
    BakeBuffers *buffers = allocate(1, sizeof *buffers);
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            TexturePoint spot = {&job->noise, (float)u + 0.5F, (float)v + 0.5F};
            SurfaceSample sample =
                job->decor ? decor_sample(job->decor, material, spot) : pattern_sample(material, spot);
            buffers->heights[u][v] = sample.height;
            buffers->baked[u][v] = (BakedTexel){.colour = sample.colour, .gloss = sample.gloss};
        }
    }
    bake_relief(buffers, material < MATERIAL_FLAGS);
    for (int level = 0; level < MIP_COUNT; level++) {
        store_level(buffers, job->texels + material * MATERIAL_TEXELS, level);
        halve(buffers, TEXTURE_SIZE >> level);
    }
    free(buffers);
}

static int material_count(const Decor *decor) {
    return MATERIAL_COUNT + (decor && decor->flood ? FLOOD_FRAMES : 0);
}

static PaintedStratum blank_stratum(Stratum stratum) {
    size_t texels = COLUMN_PADDING + (size_t)material_count(decor_of(stratum)) * MATERIAL_TEXELS;
    return (PaintedStratum){stratum, allocate_aligned(texels, sizeof(uint32_t))};
}

static void paint_stratum(PaintedStratum blank, WorkerPool *pool) {
    BakeJob *job = allocate(1, sizeof *job);
    job->decor = decor_of(blank.stratum);
    job->texels = blank.block + COLUMN_PADDING;
    noise_fill(&job->noise);
    worker_pool_for(pool, material_count(job->decor), paint, job);
    free(job);
}

static void paint_shared(void *pool) {
    PaintedStratum shared = blank_stratum(STRATUM_NONE);
    paint_stratum(shared, pool);
    shared_block = shared.block;
}

const uint32_t *materials_atlas(WorkerPool *pool) {
    static atomic_int painted;
    thread_once(&painted, paint_shared, pool);
    return shared_block + COLUMN_PADDING;
}

const uint32_t *materials_of_stratum(StratumAtlas *atlas, Stratum stratum, WorkerPool *pool) {
    if (stratum == STRATUM_NONE) {
        return materials_atlas(pool);
    }
    if (atlas->current.stratum != stratum) {
        free(atlas->current.block);
        if (atlas->next.stratum == stratum) {
            task_finish(&atlas->painter);
            atlas->current = atlas->next;
            atlas->next = (PaintedStratum){0};
        } else {
            atlas->current = blank_stratum(stratum);
            paint_stratum(atlas->current, pool);
        }
    }
    return atlas->current.block + COLUMN_PADDING;
}

/* It allocates too, since clearing so much fresh memory can take several frames. */
static void paint_alone(void *data) {
    PaintedStratum *next = *(PaintedStratum **)data;
    WorkerPool *pool = worker_pool_create(1);
    next->block = blank_stratum(next->stratum).block;
    paint_stratum(*next, pool);
    worker_pool_destroy(pool);
}

void materials_prepare(StratumAtlas *atlas, Stratum stratum) {
    bool is_held =
        stratum == STRATUM_NONE || stratum == atlas->current.stratum || stratum == atlas->next.stratum;
    if (is_held || (atlas->painter && !task_result(atlas->painter))) {
        return;
    }
    task_finish(&atlas->painter);
    free(atlas->next.block);
    atlas->next = (PaintedStratum){.stratum = stratum};
    PaintedStratum *next = &atlas->next;
    atlas->painter = task_start(paint_alone, (const void *)&next, sizeof(PaintedStratum *));
}

void materials_clear(StratumAtlas *atlas) {
    task_finish(&atlas->painter);
    free(atlas->current.block);
    free(atlas->next.block);
    *atlas = (StratumAtlas){0};
}
