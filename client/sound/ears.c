#include "client/sound/ears.h"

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
static Ear ear_for(Bearing bearing, float toward) {
    float behind = MAX(-bearing.ahead, 0);
    float away = MAX(-toward, 0);
    return (Ear){.gain = bearing.gain * sqrtf(.5F + .4F * toward) * (1 - .15F * behind),
                 .delay = away * (EAR_DELAY_FRAMES - 1),
                 .brightness = (1 - .6F * away) * (1 - .72F * behind)};
}

Ears ears_start(Bearing bearing) {
    return (Ears){.bearing = bearing,
                  .sides = {ear_for(bearing, -bearing.right), ear_for(bearing, bearing.right)}};
}

static Bearing follow(Bearing now, Bearing wanted) {
    return (Bearing){
        glide(now.gain, wanted.gain, LEVEL_SECONDS), glide(now.right, wanted.right, TURN_SECONDS),
        glide(now.ahead, wanted.ahead, TURN_SECONDS), glide(now.muffle, wanted.muffle, MUFFLE_SECONDS),
        glide(now.echo, wanted.echo, LEVEL_SECONDS)};
}

/* Fades between the old and new delays, which unlike a sliding delay needs no gathering of samples. */
static void add_ear(Ear from, Ear to, const float *lows, const float *highs, float *restrict out) {
    int before = (int)(from.delay + .5F);
    int after = (int)(to.delay + .5F);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        float old = (lows[i - before] + highs[i - before] * from.brightness) * from.gain;
        float fresh = (lows[i - after] + highs[i - after] * to.brightness) * to.gain;
        out[i] += mix(old, fresh, (float)(i + 1) / BLOCK_FRAMES);
    }
}

void ears_render(Ears *ears, Bearing wanted, const float in[BLOCK_FRAMES], Block *out,
                 float echo[BLOCK_FRAMES]) {
    ears->bearing = follow(ears->bearing, wanted);
    float lows[PAST_FRAMES + BLOCK_FRAMES];
    float highs[PAST_FRAMES + BLOCK_FRAMES];
    memcpy(lows, ears->past[0], sizeof ears->past[0]);
    memcpy(highs, ears->past[1], sizeof ears->past[1]);

    float open = exp2f(-MUFFLE_OCTAVES * ears->bearing.muffle);
    float first = ears->muffled[0];
    float second = ears->muffled[1];
    float body = ears->body;
    float send = ears->bearing.echo;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        first = first * (1 - open) + (in[i] + DENORMAL_GUARD) * open;
        second = second * (1 - open) + first * open;
        body = body * (1 - BODY_SHARE) + second * BODY_SHARE;
        lows[PAST_FRAMES + i] = body;
        highs[PAST_FRAMES + i] = second - body;
        echo[i] += second * send;
    }
    ears->muffled[0] = first;
    ears->muffled[1] = second;
    ears->body = body;
    memcpy(ears->past[0], lows + BLOCK_FRAMES, sizeof ears->past[0]);
    memcpy(ears->past[1], highs + BLOCK_FRAMES, sizeof ears->past[1]);

    for (int side = 0; side < 2; side++) {
        Ear next = ear_for(ears->bearing, side ? ears->bearing.right : -ears->bearing.right);
        add_ear(ears->sides[side], next, lows + PAST_FRAMES, highs + PAST_FRAMES, out->ears[side]);
        ears->sides[side] = next;
    }
}
