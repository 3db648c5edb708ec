/* Which of a frame's solids, or of its glows, reach into each band. */
#pragma once

#include "common/render/renderer.h"
#include "common/render/shapes.h"

#include <string.h>

#define TILE 16

/* A bit for each of 64 neighbours in the frame's list, by band. */
typedef struct BandBits {
    uint64_t bands[FRAME_SIDE_MAX / TILE];
} BandBits;

/* In each frame, `number` counts up from 0. */
static inline void band_list_add(BandBits *list, const Viewport *view, int number, Bounds bounds) {
    uint64_t *bands = list[number / 64].bands;
    if (number % 64 == 0) {
        memset(bands, 0, (size_t)(view->height + TILE - 1) / TILE * sizeof *bands);
    }
    for (int band = bounds.top / TILE; band * TILE < bounds.bottom; band++) {
        bands[band] |= UINT64_C(1) << number % 64;
    }
}
