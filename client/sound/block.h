/* Sound is made in short blocks. Settings change between blocks, and levels glide across them. */
#pragma once

#include "client/sound/sound.h"
#include "common/render/vec.h"

#define BLOCK_FRAMES 64
#define BLOCK_SECONDS ((float)BLOCK_FRAMES / SOUND_RATE)

/* Added to a filter's input, so that its fading state never reaches the slow, denormal numbers. */
#define DENORMAL_GUARD 1e-18F

#define HALF_TURN 3.14159265F

typedef struct AudioBlock {
    float ears[2][BLOCK_FRAMES]; /* Left, then right. */
} AudioBlock;

/* The value at a frame of a block, on the way from the last block's to this one's. */
static inline float ramp(float from, float to, int frame) {
    return mix(from, to, (float)(frame + 1) / BLOCK_FRAMES);
}

/* One block's step toward a target, which it reaches exactly in the end. */
static inline float glide(float value, float target, float seconds) {
    return fabsf(target - value) < 1e-5F ? target : mix(value, target, BLOCK_SECONDS / seconds);
}

/* From -1 to 1. */
static inline float random_swing(Random *random) {
    return (float)(int32_t)random_next(random) * 0x1p-31F;
}
