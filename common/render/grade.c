#include "common/render/grade.h"

/* How much brighter than the picture its negative may be. The limit is 1.5, and the proof is only a sample.
 */
#define NEGATIVE_BRIGHTNESS 1.22F

float grade_curve(float brightness) {
    return bound(brightness, -1, 1) * (brightness > 0 ? 1.99F : 0.6F);
}

Grade grade_of(const Scene *scene) {
    float height = scene->camera.eye_height;
    return (Grade){.curve = grade_curve(scene->brightness),
                   .fade = ease(-0.25F, 0.05F, height) * ease(1.25F, 0.95F, height)};
}

static Vec colour_at(Frame frame, int x, int y) {
    return rgb(frame.pixels[(ptrdiff_t)y * frame.stride + x]);
}

static Vec sum_of(Frame frame) {
    Vec sum = {0};
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            sum = vec_add(sum, colour_at(frame, x, y));
        }
    }
    return sum;
}

/* The gain at which the negative is as bright as it may be, both by the plain mean and as the eye weighs
 * colours. */
static float exposure(const Negative *negative, Frame proof, Vec sum) {
    Vec room = vec_scale(sum, NEGATIVE_BRIGHTNESS - 1);
    Vec added = {0};
    for (int y = 0; y < proof.height; y++) {
        float down = ((float)y + 0.5F) * 2 / (float)proof.height - 1;
        for (int x = 0; x < proof.width; x++) {
            float across = ((float)x + 0.5F) * 2 / (float)proof.width - 1 - negative->centre;
            float cover =
                bound((sqrtf(across * across + down * down) - negative->clear) / NEGATIVE_EDGE, 0, 1);
            Vec colour = colour_at(proof, x, y);
            Vec flipped = vec_scale(colour, negative->flips);
            Vec shown = VEC(most(negative->white - flipped.x, 0), most(negative->white - flipped.y, 0),
                            most(negative->white - flipped.z, 0));
            room = vec_add(room, vec_scale(vec_sub(colour, vec_mul(colour, negative->keep)), cover));
            added = vec_add(added, vec_scale(vec_mul(shown, negative->gain), cover));
        }
    }
    Vec plain = VEC(1, 1, 1);
    Vec weighed = VEC(0.2126, 0.7152, 0.0722);
    return bound(
        least(vec_dot(room, plain) / vec_dot(added, plain), vec_dot(room, weighed) / vec_dot(added, weighed)),
        0, 1);
}

Negative negative_of(const Scene *scene, Frame proof) {
    float strength = bound(scene->negative, 0, 1);
    Vec sum = sum_of(proof);
    float mean = (sum.x + sum.y + sum.z) / (float)(3 * proof.width * proof.height);
    Negative negative = {.is_shown = true,
                         .flips = true,
                         .centre = -0.45F * bound(scene->negative_side, -1, 1) * (1 - strength),
                         .clear = mix(1, -NEGATIVE_EDGE, strength),
                         .white = least(3.2F * mean + 0.02F, 1),
                         .gain = VEC(1, 0.72, 0.76)};
    if (scene->no_flashes) {
        negative.flips = false;
        negative.white = 0.16F;
        negative.keep = VEC(0.9, 0.35, 0.3);
        negative.gain = VEC(1, 0, 0.06);
    }
    negative.gain = vec_scale(negative.gain, exposure(&negative, proof, sum));
    return negative;
}
