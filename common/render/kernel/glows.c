/* Glows: ghosts, flames, haloes and shadows. Each is measured in a space where it is a ball of radius 1. */
#include "common/render/kernel/shading.h"

/* The same for every pixel of a glow. */
typedef struct Tints {
    Channels rim, core;
    Halves opacity;
} Tints;

INLINE Words cover(Words pixels, const Tints *tints, Floats share, Words dither) {
    Halves first = twice(share * 65535);
    Halves second = scaled(first, first);
    Halves fourth = scaled(second, second);
    Halves keep = ~scaled(second, tints->opacity);
    /* At least 1, which makes up for `keep` never quite being all. */
    Halves noise = (Halves)(dither << 2 | 0x00010001U);
    Channels added = {
        capped_sum(scaled(first, tints->rim.red_blue) + noise, scaled(fourth, tints->core.red_blue)),
        capped_sum(scaled(first, tints->rim.green) + noise, scaled(fourth, tints->core.green))};
    return blended(pixels, (Channels){keep, keep}, added);
}

INLINE Channels tint_of(Vec colour) {
    return channels_of(vecs(VEC(bound(colour.x, 0, 1), bound(colour.y, 0, 1), bound(colour.z, 0, 1))), 65000);
}

static void draw_row(const Plan *plan, const Band *band, const Glow *glow, Tints tints, int y) {
    /* The ray is (right, up, 1) and the centre is at `to`, both in the ball's space, less a common scale. */
    float slope = row_slope(&glow->lens, y);
    float level = bound((slope * glow->centre.z - glow->centre.y) / glow->height, -1, 1);
    float loose = glow->taper < 0 ? (1 - level) / 2 : (1 + level) / 2;
    float sway = glow->waver * loose * loose * wave(glow->phase - loose * 1.7F);
    float squeeze = 1 / (1 - fabsf(glow->taper) * loose * loose);
    float up = slope * glow->width / glow->height;
    Vec to = {(glow->centre.x / glow->width + sway) * squeeze, glow->centre.y / glow->height,
              glow->centre.z / glow->width};
    float flat = up * up + 1;
    float ahead = up * to.y + to.z;
    float miss_x = to.y - up * to.z;

    /* The columns in which the ray passes within 1 of the centre solve a quadratic. */
    float a = to.y * to.y + to.z * to.z - 1;
    float b = to.x * ahead;
    float c = miss_x * miss_x + (to.x * to.x - 1) * flat;
    float left = (float)glow->bounds.left;
    float right = (float)glow->bounds.right;
    if (a > 0.01F) {
        float spread = sqrtf(most(b * b - a * c, 0));
        float scale = glow->lens.focal / (a * squeeze);
        float first = bound(glow->lens.centre_x + (b - spread) * scale, left, right);
        right = spread > 0 ? bound(glow->lens.centre_x + (b + spread) * scale + 1, left, right) : 0;
        left = first;
    }

    int row = y - band->top;
    uint32_t *pixels = band->pixels + row * band->stride;
    Floats plane = floats(plane_depth(&plan->view, y));
    float per_width = 1 / glow->width;
    float density = glow->density / 2;
    bool soft = glow->soft;
    Lens lens = {glow->lens.focal / squeeze, glow->lens.centre_x, 0};
    for (int column = (int)left / LANES * LANES; column < (int)right; column += LANES) {
        int tile = column / TILE;
        int at = column % TILE;
        Floats depth = band->has_depths[tile] ? load_floats(band->depths[tile].depth[row] + at)
                                              : lesser(load_floats(plan->strips[tile].depth + at), plane);
        Floats x = column_slopes(&lens, column);
        Floats square = x * x + flat;
        Floats per_length = inverse_root(square);
        Floats miss_y = x * to.z - to.x;
        Floats miss_z = x * to.y - up * to.x;
        Floats half =
            root(1 - (miss_x * miss_x + miss_y * miss_y + miss_z * miss_z) * (per_length * per_length));
        Floats middle = x * to.x + ahead;
        Floats beyond = (depth * per_width * square - middle) * per_length;
        Floats share = within((lesser(half, beyond) + lesser(half, middle * per_length)) * density, 0, 1);
        if (soft) {
            share *= share;
            share *= share;
        }
        store_words(pixels + column,
                    cover(load_words(pixels + column), &tints, share, load_words(plan->dither[row] + at)));
    }
}

void ISA_NAME(glows_draw)(const Plan *plan, const Band *band) {
    for (const Glow *glow = plan->glows; glow < plan->glows + plan->glow_count; glow++) {
        if (!touches_band(&glow->bounds, band)) {
            continue;
        }
        Tints tints = {tint_of(glow->rim), tint_of(glow->core),
                       twice(floats(bound(glow->opacity, 0, 1) * 65535))};
        for (int y = MAX(glow->bounds.top, band->top); y < MIN(glow->bounds.bottom, band->top + TILE); y++) {
            draw_row(plan, band, glow, tints, y);
        }
    }
}
