#include "client/sound/spatializer.h"

#include <string.h>

#define PAST_FRAMES (EAR_DELAY_FRAMES + 1)

/* Turning must be heard at once, while a wall's edge should not switch a sound like a tap. */
#define TURN_SECONDS .02F
#define LEVEL_SECONDS .035F
#define MUFFLE_SECONDS .06F

/* The head shades what lies above about 1.2 kHz. */
#define BODY_SHARE .145F

/* Muffling closes a low-pass filter by this many octaves, to about 300 Hz. */
#define MUFFLE_OCTAVES 4.7F

/* `toward` is 1 for a sound on this ear's side and -1 for one on the other. */
static Ear ear_for(SpatialParams spatial, float toward) {
    float behind = MAX(-spatial.ahead, 0);
    float away = MAX(-toward, 0);
    return (Ear){.gain = spatial.gain * sqrtf(.5F + .4F * toward) * (1 - .15F * behind),
                 .delay = away * (EAR_DELAY_FRAMES - 1),
                 .brightness = (1 - .6F * away) * (1 - .72F * behind)};
}

Spatializer spatializer_start(SpatialParams spatial) {
    return (Spatializer){.spatial = spatial,
                         .sides = {ear_for(spatial, -spatial.right), ear_for(spatial, spatial.right)}};
}

static SpatialParams follow(SpatialParams now, SpatialParams wanted) {
    return (SpatialParams){
        glide(now.gain, wanted.gain, LEVEL_SECONDS), glide(now.right, wanted.right, TURN_SECONDS),
        glide(now.ahead, wanted.ahead, TURN_SECONDS), glide(now.muffle, wanted.muffle, MUFFLE_SECONDS),
        glide(now.send, wanted.send, LEVEL_SECONDS)};
}

/* Fades between the old and new delays, which unlike a sliding delay needs no gathering of samples. */
static void add_ear(Ear from, Ear to, const float *lows, const float *highs, float *restrict out) {
    int before = (int)(from.delay + .5F);
    int after = (int)(to.delay + .5F);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        float old = (lows[i - before] + highs[i - before] * from.brightness) * from.gain;
        float fresh = (lows[i - after] + highs[i - after] * to.brightness) * to.gain;
        out[i] += ramp(old, fresh, i);
    }
}

void spatializer_render(Spatializer *spatializer, SpatialParams wanted, const float in[BLOCK_FRAMES],
                        AudioBlock *out, float send[BLOCK_FRAMES]) {
    spatializer->spatial = follow(spatializer->spatial, wanted);
    float lows[PAST_FRAMES + BLOCK_FRAMES];
    float highs[PAST_FRAMES + BLOCK_FRAMES];
    memcpy(lows, spatializer->past[0], sizeof spatializer->past[0]);
    memcpy(highs, spatializer->past[1], sizeof spatializer->past[1]);

    float open = exp2f(-MUFFLE_OCTAVES * spatializer->spatial.muffle);
    float first = spatializer->muffled[0];
    float second = spatializer->muffled[1];
    float body = spatializer->body;
    float send_gain = spatializer->spatial.send;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        first = first * (1 - open) + (in[i] + DENORMAL_GUARD) * open;
        second = second * (1 - open) + first * open;
        body = body * (1 - BODY_SHARE) + second * BODY_SHARE;
        lows[PAST_FRAMES + i] = body;
        highs[PAST_FRAMES + i] = second - body;
        send[i] += second * send_gain;
    }
    spatializer->muffled[0] = first;
    spatializer->muffled[1] = second;
    spatializer->body = body;
    memcpy(spatializer->past[0], lows + BLOCK_FRAMES, sizeof spatializer->past[0]);
    memcpy(spatializer->past[1], highs + BLOCK_FRAMES, sizeof spatializer->past[1]);

    for (int side = 0; side < 2; side++) {
        Ear next =
            ear_for(spatializer->spatial, side ? spatializer->spatial.right : -spatializer->spatial.right);
        add_ear(spatializer->sides[side], next, lows + PAST_FRAMES, highs + PAST_FRAMES, out->ears[side]);
        spatializer->sides[side] = next;
    }
}
