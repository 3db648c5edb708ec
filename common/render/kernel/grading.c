/* Applies a Grade to a finished band. */
#include "common/render/kernel/shading.h"

INLINE Channels unpacked(Words pixels) {
    return (Channels){(Halves)pixels << 8, (Halves)(pixels & kept(words(0xff00U)))};
}

/* Rounds to the nearest. */
INLINE Words packed(Channels colour) {
    Halves half = (Halves)kept(words(0x00800080U));
    return (Words)(capped_sum(colour.red_blue, half) >> 8) |
           ((Words)capped_sum(colour.green, half) & kept(words(0xff00U))) | kept(words(0xff000000U));
}

/* `lift` is half of a curve that is above 0, and `sink` the size of one that is below. */
INLINE Halves curved(Halves level, Halves lift, Halves sink, Halves fade) {
    Halves bump = scaled(scaled(~level, ~level), level);
    return scaled(capped_sum(level, scaled(bump, lift) << 1) - scaled(bump, sink), fade);
}

static void adjust(const Plan *plan, const Band *band) {
    Halves lift = twice(floats(most(plan->grade.curve, 0) / 2 * 65535));
    Halves sink = twice(floats(most(-plan->grade.curve, 0) * 65535));
    Halves fade = twice(floats(plan->grade.fade * 65535));
    int width = plan->strip_count * TILE;
    for (int row = 0; row < TILE; row++) {
        uint32_t *pixels = band->pixels + row * band->stride;
        for (int x = 0; x < width; x += LANES) {
            Channels colour = unpacked(load_words(pixels + x));
            store_words(pixels + x, packed((Channels){curved(colour.red_blue, lift, sink, fade),
                                                      curved(colour.green, lift, sink, fade)}));
        }
    }
}

/* A Negative, for one of the two parts of Channels. */
typedef struct Inversion {
    Halves flip, above_white, keep, gain;
} Inversion;

INLINE Halves inverted(Halves level, Halves cover, Inversion inversion) {
    Halves shown = ~capped_sum(level & inversion.flip, inversion.above_white);
    shown = capped_sum(scaled(shown, inversion.gain), scaled(level, inversion.keep));
    return scaled(level, ~cover) + scaled(shown, cover);
}

static void invert(const Plan *plan, const Band *band) {
    const Negative negative = plan->grade.negative;
    Channels keep = channels_of(vecs(negative.keep), 65535);
    Channels gain = channels_of(vecs(negative.gain), 65535);
    Halves flip = (Halves)words(negative.flips ? UINT32_MAX : 0);
    Halves above_white = ~twice(floats(negative.white * 65535));
    Inversion red_blue = {flip, above_white, keep.red_blue, gain.red_blue};
    Inversion green = {flip, above_white, keep.green, gain.green};
    float per_column = 2 / (float)plan->view.width;
    int width = plan->strip_count * TILE;
    for (int row = 0; row < TILE; row++) {
        uint32_t *pixels = band->pixels + row * band->stride;
        float down = ((float)(band->top + row) + 0.5F) * 2 / (float)plan->view.height - 1;
        for (int x = 0; x < width; x += LANES) {
            Floats across = (lane_numbers() + ((float)x + 0.5F)) * per_column - (1 + negative.centre);
            Floats out = (root(across * across + down * down) - negative.clear) * (65535 / NEGATIVE_EDGE);
            Halves cover = twice(within(out, 0, 65535));
            Channels colour = unpacked(load_words(pixels + x));
            store_words(pixels + x, packed((Channels){inverted(colour.red_blue, cover, red_blue),
                                                      inverted(colour.green, cover, green)}));
        }
    }
}

void ISA_NAME(grade_band)(const Plan *plan, const Band *band) {
    if (plan->grade.curve != 0 || plan->grade.fade < 1) {
        adjust(plan, band);
    }
    if (plan->grade.negative.is_shown) {
        invert(plan, band);
    }
}
