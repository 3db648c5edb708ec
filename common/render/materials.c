#include "common/render/materials.h"

#include "common/os/aligned.h"
#include "common/os/thread.h"
#include "common/render/masonry.h"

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

/* Set once, and shared by every renderer. */
static uint32_t *atlas;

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

static void paint(void *noise, int thread, int item) {
    (void)thread;
    Material material = (Material)item;
    BakeBuffers *buffers = allocate(1, sizeof *buffers);
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            SurfaceSample sample =
                pattern_sample(material, (TexturePoint){noise, (float)u + 0.5F, (float)v + 0.5F});
            buffers->heights[u][v] = sample.height;
            buffers->baked[u][v] = (BakedTexel){.colour = sample.colour, .gloss = sample.gloss};
        }
    }
    bake_relief(buffers, material < MATERIAL_FLAGS);
    for (int level = 0; level < MIP_COUNT; level++) {
        store_level(buffers, atlas + material * MATERIAL_TEXELS, level);
        halve(buffers, TEXTURE_SIZE >> level);
    }
    free(buffers);
}

static void paint_all(void *pool) {
    atlas = allocate_aligned(COLUMN_PADDING + MATERIAL_COUNT * MATERIAL_TEXELS, sizeof *atlas);
    atlas += COLUMN_PADDING;
    ValueNoise *noise = allocate(1, sizeof *noise);
    noise_fill(noise);
    worker_pool_for(pool, MATERIAL_COUNT, paint, noise);
    free(noise);
}

const uint32_t *materials_atlas(WorkerPool *pool) {
    static atomic_int painted;
    thread_once(&painted, paint_all, pool);
    return atlas;
}
