#include "common/render/skins.h"

#include "common/os/thread.h"

#include <stdlib.h>

#define WRAP (SKIN_SIZE - 1)

/* Red, green, blue and tilt, out of 255. */
typedef float SkinTexel __attribute__((vector_size(16)));

typedef struct SkinBuffers {
    ValueNoise noise;
    float heights[SKIN_SIZE][SKIN_SIZE];
    SkinTexel texels[SKIN_SIZE][SKIN_SIZE];
} SkinBuffers;

/* The skins, and then the stamps. A level that is n texels wide starts at line n. */
static uint32_t atlas[SUBSTANCE_COUNT + STAMP_COUNT][2 * SKIN_SIZE][SKIN_SIZE];

static TexturePoint spot_at(const SkinBuffers *buffers, int u, int v) {
    float step = (float)TEXTURE_SIZE / SKIN_SIZE;
    return (TexturePoint){&buffers->noise, ((float)u + 0.5F) * step, ((float)v + 0.5F) * step};
}

static void store_levels(SkinBuffers *buffers, int number) {
    for (int size = SKIN_SIZE; size > 0; size /= 2) {
        for (int v = 0; v < size; v++) {
            for (int u = 0; u < size; u++) {
                SkinTexel *texel = &buffers->texels[v][u];
                if (size < SKIN_SIZE) {
                    const SkinTexel *upper = buffers->texels[v + v] + u + u;
                    const SkinTexel *lower = buffers->texels[v + v + 1] + u + u;
                    *texel = (upper[0] + upper[1] + lower[0] + lower[1]) / 4;
                }
                uint32_t packed = 0;
                for (int i = 0; i < 4; i++) {
                    packed = packed << 8 | (uint32_t)bound((*texel)[(i + 3) % 4] + 0.5F, 0, 255);
                }
                atlas[number][size + v][u] = packed;
            }
        }
    }
}

/* The light on a solid always comes from above and one side, so the relief is baked for one direction. */
static void paint_skin(SkinBuffers *buffers, Substance substance) {
    for (int v = 0; v < SKIN_SIZE; v++) {
        for (int u = 0; u < SKIN_SIZE; u++) {
            SkinSample sample = skin_sample(substance, spot_at(buffers, u, v));
            buffers->heights[v][u] = sample.height;
            buffers->texels[v][u] =
                (SkinTexel){sample.colour.x, sample.colour.y, sample.colour.z, 1} * SKIN_ONE;
        }
    }
    for (int v = 0; v < SKIN_SIZE; v++) {
        for (int u = 0; u < SKIN_SIZE; u++) {
            float slope = buffers->heights[v][u] - buffers->heights[(v + 1) & WRAP][(u + 1) & WRAP];
            buffers->texels[v][u][3] += SKIN_ONE * slope / sqrtf(1 + slope * slope);
        }
    }
    store_levels(buffers, (int)substance);
}

static void paint_stamp(SkinBuffers *buffers, Stamp stamp) {
    for (int v = 0; v < SKIN_SIZE; v++) {
        for (int u = 0; u < SKIN_SIZE; u++) {
            Vec sample = stamp_sample(stamp, spot_at(buffers, u, v));
            buffers->texels[v][u] = (SkinTexel){sample.x, sample.y, sample.z, 0} * 255;
        }
    }
    store_levels(buffers, SUBSTANCE_COUNT + (int)stamp);
}

static void paint_all(void *unused) {
    (void)unused;
    SkinBuffers *buffers = allocate(1, sizeof *buffers);
    noise_fill(&buffers->noise);
    for (Substance substance = 0; substance < SUBSTANCE_COUNT; substance++) {
        paint_skin(buffers, substance);
    }
    for (Stamp stamp = 0; stamp < STAMP_COUNT; stamp++) {
        paint_stamp(buffers, stamp);
    }
    free(buffers);
}

void skins_prepare(void) {
    static atomic_int painted;
    thread_once(&painted, paint_all, NULL);
}

/* A texel smaller than a pixel would glitter. */
static SkinLevel level_of(int number, float pixels) {
    int size = 1 << (31 - __builtin_clz((unsigned)bound(pixels, 1, SKIN_SIZE)));
    return (SkinLevel){&atlas[number][0][0] + (ptrdiff_t)size * SKIN_SIZE, size};
}

SkinLevel skin_level(Substance substance, float pixels) {
    return level_of((int)substance, pixels);
}

SkinLevel stamp_level(Stamp stamp, float pixels) {
    return level_of(SUBSTANCE_COUNT + (int)stamp, pixels);
}
