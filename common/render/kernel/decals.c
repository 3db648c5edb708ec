/* Decals. They tint the finished walls, floor and ceiling, and so take the light and the relief of those. */
#include "common/render/kernel/shading.h"

/* How far a surface may be from a decal's plane and still take it. Well short of a wall's thickness. */
#define PLANE_TOLERANCE 0.012F

/* How far along an axis, from the decal's centre, the points at those depths are. */
INLINE Floats along(Vec axis, Vec centre, Floats right, float up, Floats depth) {
    return (right * axis.x + (up * axis.y + axis.z)) * depth - vec_dot(axis, centre);
}

/* The byte of each texel that is so many bits up, as a share in both halves of its word. */
INLINE Halves texel_share(Words texels, int shift) {
    return high_halves(texels >> shift << 24);
}

static void draw_decal(const Plan *plan, const Band *band, const Decal decal) {
    int top = MAX(decal.bounds.top - band->top, 0);
    int bottom = MIN(decal.bounds.bottom - band->top, TILE);
    Channels absorbed = tint_of(decal.absorbed);
    Channels glow = tint_of(decal.glow);
    Halves lightening = tint_of(VEC(decal.lightening, 0, decal.lightening)).red_blue;
    float size = (float)decal.stamp.size;
    for (int column = decal.bounds.left & -LANES; column < decal.bounds.right; column += LANES) {
        Floats right = column_slopes(&plan->view.lens, column);
        Floats walls = load_floats(plan->strips[column / TILE].depth + column % TILE);
        Words stamped[TILE];
        int rows[TILE];
        int count = 0;
        for (int row = top; row < bottom; row++) {
            Floats depth = lesser(walls, floats(band->plane_depths[row]));
            float slope = band->slopes[row];
            Floats off = magnitude(along(decal.normal, decal.centre, right, slope, depth));
            Floats across = along(decal.across, decal.centre, right, slope, depth);
            Floats up = along(decal.up, decal.centre, right, slope, depth);
            Floats room = lesser(lesser(lesser(across - decal.across_from, decal.across_to - across),
                                        lesser(up - decal.up_from, decal.up_to - up)),
                                 PLANE_TOLERANCE - off);
            if (!any_less(floats(0), room)) {
                continue;
            }
            /* A stamp's border is blank, and so is whatever lies beyond it. */
            Ints u = to_ints(within(across * decal.cosine + up * decal.sine + size / 2, 0, size - 1));
            Ints v = to_ints(within(up * decal.cosine - across * decal.sine + size / 2, 0, size - 1));
            stamped[count] = gather(decal.stamp.texels, v << SKIN_SIZE_BITS | u) & (Words)(room > 0);
            rows[count] = row;
            count += any((Ints)stamped[count] != 0);
        }
        for (int i = 0; i < count; i++) {
            Words texels = stamped[i];
            Halves cover = texel_share(texels, 16);
            Halves lighter = scaled(texel_share(texels, 8), lightening);
            Halves heat = texel_share(texels, 0);
            uint32_t *pixels = band->pixels + rows[i] * band->stride + column;
            Words under = load_words(pixels);
            Channels keep = {~scaled(cover, absorbed.red_blue), ~scaled(cover, absorbed.green)};
            Channels fresh = shaded(under, (Channels){lighter, lighter});
            Channels added = {capped_sum(fresh.red_blue, scaled(heat, glow.red_blue)),
                              capped_sum(fresh.green, scaled(heat, glow.green))};
            store_words(pixels, choose_words((Ints)texels != 0, blended(under, keep, added), under));
        }
    }
}

void ISA_NAME(decals_draw)(const Plan *plan, const Band *band) {
    for (int word = 0; word * 64 < plan->decal_count; word++) {
        for (uint64_t left = plan->band_decals[word].bands[band->top / TILE]; left; left &= left - 1) {
            draw_decal(plan, band, plan->decals[word * 64 + __builtin_ctzll(left)]);
        }
    }
}
