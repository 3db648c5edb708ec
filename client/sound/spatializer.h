/* Turns a mono sound into what two ears hear of it: by level, by delay and by tone. */
#pragma once

#include "client/sound/block.h"

/* How much later the far ear hears a sound from one side: 0.65 ms. */
#define EAR_DELAY_FRAMES 31

/* How a sound reaches the listener. */
typedef struct SpatialParams {
    float gain;
    float right, ahead; /* Its direction, at most 1 long. Both are 0 for a sound inside the head. */
    float muffle;       /* From 0 in the open to 1 through thick stone. */
    float send;         /* The gain into the reverb. */
} SpatialParams;

typedef struct Ear {
    float gain, delay, brightness;
} Ear;

typedef struct Spatializer {
    SpatialParams spatial; /* Follows the wanted one smoothly. */
    Ear sides[2];
    float muffled[2], body;              /* Filter states. */
    float past[2][EAR_DELAY_FRAMES + 1]; /* The end of the last block: its lows, then its highs. */
} Spatializer;

Spatializer spatializer_start(SpatialParams spatial);

/* Adds to `out` and `send`. */
void spatializer_render(Spatializer *spatializer, SpatialParams wanted, const float in[BLOCK_FRAMES],
                        AudioBlock *out, float send[BLOCK_FRAMES]);
