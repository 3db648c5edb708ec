#include "client/sound/limiter.h"

/* Peaks pass untouched up to the knee, and then bend toward the ceiling. */
#define KNEE .6F
#define CEILING .9F
#define RELEASE_SECONDS .18F

static float cut_for(const Block *block) {
    float peak = 0;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        peak = MAX(peak, MAX(fabsf(block->ears[0][i]), fabsf(block->ears[1][i])));
    }
    return peak > KNEE ? 1 - mix(KNEE, CEILING, tanhf((peak - KNEE) / (CEILING - KNEE))) / peak : 0;
}

void limiter_render(Limiter *limiter, Block *block) {
    Block next = *block;
    float next_cut = cut_for(&next);
    /* Both ends of the ramp cut the waiting block enough, so all of it does. */
    float cut = MAX(glide(limiter->cut, 0, RELEASE_SECONDS), MAX(limiter->waiting_cut, next_cut));
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            float gain = 1 - mix(limiter->cut, cut, (float)(i + 1) / BLOCK_FRAMES);
            block->ears[side][i] = limiter->waiting.ears[side][i] * gain;
        }
    }
    *limiter = (Limiter){next, next_cut, cut};
}
