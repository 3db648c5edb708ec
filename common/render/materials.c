#include "common/render/materials.h"

#include "common/render/patterns.h"

#include <stdlib.h>
#include <string.h>

#define WRAP (TEXTURE_SIZE - 1)

/* A texel before it is packed. */
typedef struct Baked {
    Vec colour;
    float slope, gloss;
} Baked;

struct Atlas {
    bool painted[MATERIAL_COUNT];
    Noise noise;
    float heights[TEXTURE_SIZE][TEXTURE_SIZE];
    Baked baked[TEXTURE_SIZE][TEXTURE_SIZE];
    uint32_t texels[COLUMN_PADDING + MATERIAL_COUNT * MATERIAL_TEXELS];
};

Atlas *atlas_create(void) {
    Atlas *atlas = allocate(1, sizeof *atlas);
    noise_fill(&atlas->noise);
    return atlas;
}

void atlas_destroy(Atlas *atlas) {
    free(atlas);
}

const uint32_t *atlas_texels(const Atlas *atlas) {
    return atlas->texels + COLUMN_PADDING;
}

/* The torch is always at about half a wall's height, so the light's vertical part can be baked in. Floors and
 * ceilings are seen from all sides, and only their slopes darken. */
static void bake_relief(Atlas *atlas, bool upright) {
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            float across = atlas->heights[(u + 1) & WRAP][v] - atlas->heights[(u - 1) & WRAP][v];
            float down = atlas->heights[u][(v + 1) & WRAP] - atlas->heights[u][(v - 1) & WRAP];
            float scale = 1 / sqrtf(4 + across * across + down * down);
            float from_above = upright ? (float)v / TEXTURE_SIZE * 0.7F + 0.05F : 0.3F;
            float light = 0.5F + scale * (1 + down * from_above + (upright ? 0 : across * 0.2F));
            Baked *texel = &atlas->baked[u][v];
            texel->colour = vec_scale(texel->colour, light);
            texel->slope = across * scale;
        }
    }
}

static uint32_t level_of(float share, float top) {
    return (uint32_t)(bound(share, 0, 1) * top + 0.5F);
}

static void store_level(Atlas *atlas, Material material, int level) {
    int size = TEXTURE_SIZE >> level;
    int height = size + COLUMN_PADDING;
    uint32_t *texels =
        atlas->texels + COLUMN_PADDING + material * MATERIAL_TEXELS + MIP_COLUMN(size, level) * COLUMN_TEXELS;
    for (int u = 0; u < size; u++) {
        uint32_t *column = texels + u * COLUMN_TEXELS;
        for (int v = 0; v < size; v++) {
            const Baked *texel = &atlas->baked[u][v];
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

static void halve(Atlas *atlas, int size) {
    for (int u = 0; u < size / 2; u++) {
        for (int v = 0; v < size / 2; v++) {
            Baked mean = {0};
            for (int i = 0; i < 4; i++) {
                const Baked *texel = &atlas->baked[2 * u + i / 2][2 * v + i % 2];
                mean.colour = vec_add(mean.colour, vec_scale(texel->colour, 0.25F));
                mean.slope += texel->slope / 4;
                mean.gloss += texel->gloss / 4;
            }
            atlas->baked[u][v] = mean;
        }
    }
}

void atlas_need(Atlas *atlas, Material material) {
    if (atlas->painted[material]) {
        return;
    }
    atlas->painted[material] = true;
    for (int u = 0; u < TEXTURE_SIZE; u++) {
        for (int v = 0; v < TEXTURE_SIZE; v++) {
            Dab dab = pattern_dab(material, (Spot){&atlas->noise, (float)u + 0.5F, (float)v + 0.5F});
            atlas->heights[u][v] = dab.height;
            atlas->baked[u][v] = (Baked){.colour = dab.colour, .gloss = dab.gloss};
        }
    }
    bake_relief(atlas, material < MATERIAL_FLAGS);
    for (int level = 0; level < MIP_COUNT; level++) {
        store_level(atlas, material, level);
        halve(atlas, TEXTURE_SIZE >> level);
    }
}
