#include "common/render/materials.h"

#include "common/os/aligned.h"
#include "common/render/patterns.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WRAP (TEXTURE_SIZE - 1)

/* A texel before it is packed. */
typedef struct Baked {
    Vec colour;
    float slope, gloss;
} Baked;

/* One thread's room to paint a material in. */
typedef struct Easel {
    float heights[TEXTURE_SIZE][TEXTURE_SIZE];
    Baked baked[TEXTURE_SIZE][TEXTURE_SIZE];
} Easel;

/* What the crew shares while it paints. */
typedef struct Painting {
    ValueNoise noise;
    uint32_t *atlas;
    atomic_int next;
} Painting;

/* The torch is always at about half a wall's height, so the light's vertical part can be baked in. Floors and
 * ceilings are seen from all sides, and only their slopes darken. */
static void bake_relief(Easel *easel, bool upright) {
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            float across = easel->heights[(u + 1) & WRAP][v] - easel->heights[(u - 1) & WRAP][v];
            float down = easel->heights[u][(v + 1) & WRAP] - easel->heights[u][(v - 1) & WRAP];
            float scale = 1 / sqrtf(4 + across * across + down * down);
            float from_above = upright ? (float)v / TEXTURE_SIZE * 0.7F + 0.05F : 0.3F;
            float light = 0.5F + scale * (1 + down * from_above + (upright ? 0 : across * 0.2F));
            Baked *texel = &easel->baked[u][v];
            texel->colour = vec_scale(texel->colour, light);
            texel->slope = across * scale;
        }
    }
}

static uint32_t level_of(float share, float top) {
    return (uint32_t)(bound(share, 0, 1) * top + 0.5F);
}

static void store_level(const Easel *easel, uint32_t *material, int level) {
    int size = TEXTURE_SIZE >> level;
    int height = size + COLUMN_PADDING;
    uint32_t *texels = material + MIP_COLUMN(size, level) * COLUMN_TEXELS;
    for (int u = 0; u < size; u++) {
        uint32_t *column = texels + u * COLUMN_TEXELS;
        for (int v = 0; v < size; v++) {
            const Baked *texel = &easel->baked[u][v];
            column[v] = (level_of(texel->slope / 2 + 0.5F, 31) ^ 16) << 27 | level_of(texel->gloss, 7) << 24 |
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

static void halve(Easel *easel, int size) {
    for (int u = 0; u < size / 2; u++) {
        for (int v = 0; v < size / 2; v++) {
            Baked mean = {0};
            for (int i = 0; i < 4; i++) {
                const Baked *texel = &easel->baked[2 * u + i / 2][2 * v + i % 2];
                mean.colour = vec_add(mean.colour, vec_scale(texel->colour, 0.25F));
                mean.slope += texel->slope / 4;
                mean.gloss += texel->gloss / 4;
            }
            easel->baked[u][v] = mean;
        }
    }
}

static void paint(Easel *easel, const Painting *painting, Material material) {
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            Dab dab = pattern_dab(material, (Spot){&painting->noise, (float)u + 0.5F, (float)v + 0.5F});
            easel->heights[u][v] = dab.height;
            easel->baked[u][v] = (Baked){.colour = dab.colour, .gloss = dab.gloss};
        }
    }
    bake_relief(easel, material < MATERIAL_FLAGS);
    for (int level = 0; level < MIP_COUNT; level++) {
        store_level(easel, painting->atlas + material * MATERIAL_TEXELS, level);
        halve(easel, TEXTURE_SIZE >> level);
    }
}

static void paint_materials(void *context, int member) {
    (void)member;
    Painting *painting = context;
    Easel *easel = allocate(1, sizeof *easel);
    for (int material = atomic_fetch_add(&painting->next, 1); material < MATERIAL_COUNT;
         material = atomic_fetch_add(&painting->next, 1)) {
        paint(easel, painting, (Material)material);
    }
    free(easel);
}

const uint32_t *materials_atlas(WorkerPool *worker_pool) {
    /* It never changes once painted, so every renderer shares it. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint32_t *padded;
    pthread_mutex_lock(&lock);
    if (!padded) {
        padded = allocate_aligned(COLUMN_PADDING + MATERIAL_COUNT * MATERIAL_TEXELS, sizeof *padded);
        Painting *painting = allocate(1, sizeof *painting);
        noise_fill(&painting->noise);
        painting->atlas = padded + COLUMN_PADDING;
        worker_pool_run(worker_pool, paint_materials, painting);
        free(painting);
    }
    pthread_mutex_unlock(&lock);
    return padded + COLUMN_PADDING;
}
