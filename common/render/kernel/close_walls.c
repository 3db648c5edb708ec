/* Walls so near that a texel covers several pixels. They are filtered and lit in a few sample rows, which are
 * at most a texel apart, and the rows between are blended from those. That pays for the filter. */
#include "common/render/kernel/shading.h"

#define WEIGHT_BITS 3
#define GLOSS_BITS 0x07000000U

static float sample_spacing(const Plan *plan) {
    return (float)(plan->light_rows - 1) / (SAMPLE_ROWS - 1);
}

/* Where each column starts in the atlas for LANES sample rows, and how its texels are to be blended. */
typedef struct Taps {
    _Alignas(64) int32_t starts[LANES];
    float parts[LANES], steps[LANES];  /* With 16 bits of fraction. */
    int32_t sides[WEIGHT_BITS][LANES]; /* For each bit of the next column's weight: 0, or the way to it. */
} Taps;

/* A texel's colour belongs to its middle. */
INLINE void find_taps(const Strip *strip, int at, float row, float spacing, Taps *taps) {
    Floats rate = load_floats(strip->texels_per_row + at);
    Floats top = load_floats(strip->top + at);
    Floats v = lesser(row + 0.5F - top, load_floats(strip->bottom + at) - top) * rate - 0.5F;
    Ints whole = to_ints(greater(v, floats(0)));
    Floats aside = load_floats(strip->aside + at);
    Ints is_left = aside < 0;
    store_words(taps->starts, load_words(strip->texels + at) + (Words)(whole - (is_left & COLUMN_TEXELS)));
    store_floats(taps->parts, (v - to_floats(whole)) * 65536);
    store_floats(taps->steps, rate * (spacing * 65536));
    Ints weight = to_ints((aside + 1) * (1 << WEIGHT_BITS));
    UNROLLED for (int bit = 0; bit < WEIGHT_BITS; bit++) {
        store_words(taps->sides[bit], (Words)(((weight >> bit & 1) != 0) & COLUMN_TEXELS));
    }
}

/* Each average with the left or the right column adds a bit to the right one's weight. */
INLINE Words blended_across(const uint32_t *left, const Taps *taps, int i) {
    Words blend = load_words(left);
    UNROLLED for (int bit = 0; bit < WEIGHT_BITS; bit++) {
        blend = byte_average(blend, load_words(left + taps->sides[bit][i]));
    }
    return blend;
}

/* Bilinear, down one column. Blending the slope would spill into the gloss, so that comes from one texel. */
INLINE Words filtered_column(const Plan *plan, const Taps *taps, int i) {
    Words down = (Words)to_ints(greater(lane_numbers() * taps->steps[i] + taps->parts[i], floats(0)));
    Ints index = (Ints)(down >> 16);
    Halves weight = high_halves(down << 16);
    const uint32_t *left = plan->texels + taps->starts[i];
    Words gloss = kept(words(GLOSS_BITS));
    Words upper = pick(choose_words((Ints)gloss, load_words(left), blended_across(left, taps, i)), index);
    Words lower = pick(blended_across(left + 1, taps, i), index);
    Halves red_blue = scaled((Halves)upper << 8, ~weight) + scaled((Halves)lower << 8, weight);
    Halves green = scaled((Halves)upper, ~weight) + scaled((Halves)lower, weight);
    return (Words)(red_blue >> 8) | ((Words)green & kept(words(0xf800ff00U))) | (upper & gloss);
}

void ISA_NAME(close_walls_sample)(const Plan *plan, const Band *band, int tile) {
    const Strip *strip = &plan->strips[tile];
    const StripLight *light = &band->strip_lights[tile];
    StripSamples *samples = &band->strip_samples[tile];
    float spacing = sample_spacing(plan);
    float top = (float)(band->top & -plan->light_rows);
    bool glints = light->glints;
    for (int at = 0; at < TILE; at += LANES) {
        Halves rake = (Halves)load_words(light->rake + at);
        Halves levels[3];
        Halves steps[3];
        UNROLLED for (int j = 0; j < 3; j++) {
            Ints step = (Ints)load_words(light->step[j] + at);
            levels[j] = (Halves)load_words(light->first[j] + at);
            steps[j] =
                pair(to_floats(step >> 16) * spacing, to_floats((Ints)((Words)step << 16) >> 16) * spacing);
        }
        for (int first = 0; first < SAMPLE_ROWS; first += LANES) {
            Taps taps;
            find_taps(strip, at, top + (float)first * spacing, spacing, &taps);
            Words square[LANES];
            UNROLLED for (int i = 0; i < LANES; i++) {
                square[i] = filtered_column(plan, &taps, i);
            }
            transpose(square);
            UNROLLED for (int i = 0; i < LANES; i++) {
                Channels colour = shaded(square[i], wall_relief(square[i], levels, rake, glints));
                store_words(samples->rows[first + i][0] + at, (Words)colour.red_blue);
                store_words(samples->rows[first + i][1] + at, (Words)colour.green);
                UNROLLED for (int j = 0; j < 3; j++) {
                    levels[j] += steps[j];
                }
            }
        }
    }
}

void ISA_NAME(close_walls_measure)(const Plan *plan, const Band *band, SampleBlend *blend) {
    for (int at = 0; at < TILE; at += LANES) {
        Floats rows = lane_numbers() + (float)((band->top & (plan->light_rows - 1)) + at);
        Floats place = lesser(rows / sample_spacing(plan), floats(SAMPLE_ROWS - 1.001F));
        Halves lower = twice((place - to_floats(to_ints(place))) * 65535);
        store_words(blend->above + at, (Words)to_ints(place));
        store_words(blend->weights[0] + at, (Words)~lower);
        store_words(blend->weights[1] + at, (Words)lower);
    }
}

INLINE void blend_rows(const Plan *plan, const Band *band, const SampleBlend *blend, int tile, bool whole) {
    const Strip *strip = &plan->strips[tile];
    const StripSamples *samples = &band->strip_samples[tile];
    uint32_t *pixels = band->pixels + tile * TILE;
    ptrdiff_t stride = band->stride;
    float first_row = (float)band->top + 0.5F;
    for (int row = 0; row < TILE; row++, pixels += stride) {
        const uint32_t(*rows)[2][TILE] = &samples->rows[blend->above[row]];
        Halves upper = (Halves)words(blend->weights[0][row]);
        Halves lower = (Halves)words(blend->weights[1][row]);
        UNROLLED for (int at = 0; at < TILE; at += LANES) {
            Channels between = {scaled((Halves)load_words(rows[0][0] + at), upper) +
                                    scaled((Halves)load_words(rows[1][0] + at), lower),
                                scaled((Halves)load_words(rows[0][1] + at), upper) +
                                    scaled((Halves)load_words(rows[1][1] + at), lower)};
            Words colour = dithered(between, dither_at(plan, row, at));
            if (!whole) {
                float y = first_row + (float)row;
                colour = choose_words((load_floats(strip->filtered_top + at) <= y) &
                                          (load_floats(strip->bottom + at) > y),
                                      colour, load_words(pixels + at));
            }
            store_words(pixels + at, colour);
        }
        prefetch_pixels(pixels, 6);
    }
}

void ISA_NAME(close_walls_draw)(const Plan *plan, const Band *band, const SampleBlend *blend, int tile) {
    if (plan->strips[tile].is_all_filtered && wall_fills_band(&plan->strips[tile], band)) {
        blend_rows(plan, band, blend, tile, true);
    } else {
        blend_rows(plan, band, blend, tile, false);
    }
}
