/* Glows: ghosts, flames, haloes and shadows. Each is measured in a space where it is a ball of radius 1. */
#include "common/render/kernel/shading.h"

/* How far behind a surface the middle of a halo may be and still show. Well short of a wall's thickness. */
#define HALO_DEPTH 0.03F

/* A glow in each row of a band. Its ray is (x, up, 1), where x is the column's slope times `squeeze`. */
typedef struct GlowRows {
    _Alignas(64) float squeeze[TILE];
    float centre_x[TILE];
    /* The square of the ray's length is x^2 + flat, its product with the centre x * centre_x + ahead, and the
     * square of its cross product with the centre (a * x + b) * x + c, with x counted from `origin`. */
    float flat[TILE], ahead[TILE], origin[TILE], b[TILE], c[TILE];
    float a;
    int left, right;
} GlowRows;

INLINE Floats waves(Floats turns) {
    Floats x = 1 - 2 * (turns - to_floats(to_ints(turns)));
    return 4 * x * (1 - magnitude(x));
}

INLINE void measure_rows(const Glow *glow, const Band *band, GlowRows *rows) {
    Lens lens = glow->lens;
    Vec to = {glow->centre.x / glow->width, glow->centre.y / glow->height, glow->centre.z / glow->width};
    rows->a = to.y * to.y + to.z * to.z;
    bool bounded = rows->a > 1.05F;
    Floats left = floats((float)glow->bounds.right);
    Floats right = floats((float)glow->bounds.left);
    for (int at = 0; at < TILE; at += LANES) {
        Floats up = (lens.horizon - 0.5F - (float)(band->top + at) - lane_numbers()) *
                    (glow->width / (glow->height * lens.focal));
        Floats miss = up * to.z - to.y;
        Floats loose = 0.5F + within(miss, -1, 1) * (glow->taper < 0 ? -0.5F : 0.5F);
        Floats sway = glow->waver * loose * loose * waves(fraction(glow->phase) + 2 - loose * 1.7F);
        Floats narrow = 1 - fabsf(glow->taper) * loose * loose;
        Floats centre_x = (to.x + sway) / narrow;
        Floats flat = up * up + 1;
        Floats ahead = up * to.y + to.z;
        /* Counting from the ray that passes nearest keeps a small, far glow precise. */
        Floats origin = bounded ? centre_x * ahead * (1 / rows->a) : floats(0);
        Floats miss_y = origin * to.z - centre_x;
        Floats miss_z = origin * to.y - up * centre_x;
        Floats c = miss * miss + miss_y * miss_y + miss_z * miss_z;
        store_floats(rows->squeeze + at, 1 / narrow);
        store_floats(rows->centre_x + at, centre_x);
        store_floats(rows->flat + at, flat);
        store_floats(rows->ahead + at, ahead);
        store_floats(rows->origin + at, origin);
        store_floats(rows->b + at, 2 * (miss_y * to.z + miss_z * to.y));
        store_floats(rows->c + at, c);

        /* The rays that pass within 1 of the centre lie between the roots of a quadratic. */
        Floats discriminant = origin * origin + (rows->a - 1) * (flat + origin * origin - c);
        Floats spread = root(discriminant);
        float per_a = bounded ? 1 / (rows->a - 1) : 0;
        Floats scale = narrow * lens.focal;
        left = choose(discriminant > 0,
                      lesser(left, lens.centre_x + (origin + (origin - spread) * per_a) * scale), left);
        right = choose(discriminant > 0,
                       greater(right, lens.centre_x + (origin + (origin + spread) * per_a) * scale), right);
    }
    rows->left = glow->bounds.left;
    rows->right = glow->bounds.right;
    if (bounded) {
        rows->left = (int)bound(smallest(left), (float)glow->bounds.left, (float)glow->bounds.right);
        rows->right = (int)bound(1 - smallest(-right), (float)glow->bounds.left, (float)glow->bounds.right);
    }
}

/* LANES columns of the band, and what lies behind a glow there. */
typedef struct GlowBackground {
    const DepthBlock *depths; /* NULL where no solid is. */
    Floats walls;
    int at;
} GlowBackground;

/* Returns false if everything there is nearer than the glow. */
INLINE bool find_backdrop(GlowBackground *backdrop, const Plan *plan, const Band *band, const Glow *glow,
                          int column) {
    int tile = column / TILE;
    int at = column % TILE;
    *backdrop = (GlowBackground){band->has_depths[tile] ? &band->depths[column / BLOCK_WIDTH] : NULL,
                                 load_floats(plan->strips[tile].depth + at), at};
    /* A halo has faded out long before its radius is reached. */
    float nearest = glow->centre.z - (glow->flat ? least(glow->width, HALO_DEPTH) : glow->width);
    return backdrop->depths ? reaches_past(backdrop->depths, LANES / BLOCK_WIDTH, nearest)
                            : any(backdrop->walls > nearest);
}

INLINE Floats backdrop_depth(const GlowBackground *backdrop, const Band *band, int row) {
    return backdrop->depths ? inverse((Floats)load_groups(backdrop->depths->nearness[row & 1][row >> 1],
                                                          sizeof(DepthBlock) / sizeof(float)))
                            : lesser(backdrop->walls, floats(band->plane_depths[row]));
}

/* 0 to 252. */
INLINE Halves noise_at(const Plan *plan, int row, int at) {
    return (Halves)load_words(plan->dither[0][row] + at) << 2;
}

static void draw_mist(const Plan *plan, const Band *band, const Glow glow, int top, int bottom) {
    GlowRows rows;
    measure_rows(&glow, band, &rows);
    Channels rim = tint_of(glow.rim);
    Channels core = tint_of(glow.core);
    Halves opacity = twice(floats(bound(glow.opacity, 0, 1) * 65535));
    float per_width = 1 / glow.width;
    float density = glow.density / 2;
    ptrdiff_t stride = band->stride;
    for (int column = rows.left & -LANES; column < rows.right; column += LANES) {
        GlowBackground backdrop;
        if (!find_backdrop(&backdrop, plan, band, &glow, column)) {
            continue;
        }
        Floats slopes = column_slopes(&glow.lens, column);
        Halves shares[TILE];
        for (int row = top; row < bottom; row++) {
            Floats x = slopes * rows.squeeze[row];
            Floats square = x * x + rows.flat[row];
            Floats off = x - rows.origin[row];
            /* All three are lengths along the ray, times the ray's own length. */
            Floats half = root(square - ((rows.a * off + rows.b[row]) * off + rows.c[row]));
            Floats middle = x * rows.centre_x[row] + rows.ahead[row];
            Floats beyond = backdrop_depth(&backdrop, band, row) * per_width * square - middle;
            Floats through = (lesser(half, beyond) + lesser(half, middle)) * (inverse_root(square) * density);
            shares[row] = high_halves((Words)to_ints(within(through, 0, 0.9999F) * 0x1p31F) << 1);
        }
        uint32_t *pixels = band->pixels + top * stride + column;
        for (int row = top; row < bottom; row++, pixels += stride) {
            Halves first = shares[row];
            if (glow.soft) {
                first = scaled(first, first);
                first = scaled(first, first);
            }
            Halves second = scaled(first, first);
            Halves fourth = scaled(second, second);
            Halves keep = ~scaled(second, opacity);
            /* At least 1, which makes up for `keep` never quite being all. */
            Halves noise = noise_at(plan, row, backdrop.at) | 1;
            Channels added = {capped_sum(scaled(first, rim.red_blue) + noise, scaled(fourth, core.red_blue)),
                              capped_sum(scaled(first, rim.green) + noise, scaled(fourth, core.green))};
            store_words(pixels, blended(load_words(pixels), (Channels){keep, keep}, added));
        }
    }
}

/* It adds 2 * core at its middle, and fades out as a wall or a solid comes in front of that. */
static void draw_halo(const Plan *plan, const Band *band, const Glow glow, int top, int bottom) {
    float radius = glow.width * glow.lens.focal / glow.centre.z;
    float per_radius = 1 / radius;
    float middle_x = glow.lens.centre_x + glow.centre.x / glow.width * radius - 0.5F;
    float middle_row = glow.lens.horizon - glow.centre.y / glow.width * radius - 0.5F - (float)band->top;
    float room[TILE];
    for (int at = 0; at < TILE; at += LANES) {
        Floats down = (lane_numbers() + ((float)at - middle_row)) * per_radius;
        store_floats(room + at, 0.9999F - down * down);
    }
    /* Its outer twentieth is too faint to show. */
    float reach = sqrtf(most(room[(int)bound(middle_row + 0.5F, 0, TILE - 1)] - 0.1F, 0)) * radius;
    int left = (int)most(middle_x - reach, (float)glow.bounds.left);
    int right = (int)least(middle_x + reach + 1, (float)glow.bounds.right);
    Channels core = tint_of(glow.core);
    float fade_rate = 1 / least(glow.width, HALO_DEPTH);
    float fade_start = 1 - glow.centre.z * fade_rate;
    ptrdiff_t stride = band->stride;
    for (int column = left & -LANES; column < right; column += LANES) {
        GlowBackground backdrop;
        if (!find_backdrop(&backdrop, plan, band, &glow, column)) {
            continue;
        }
        Floats across = (lane_numbers() + ((float)column - middle_x)) * per_radius;
        uint32_t *pixels = band->pixels + top * stride + column;
        for (int row = top; row < bottom; row++, pixels += stride) {
            Floats clear = backdrop_depth(&backdrop, band, row) * fade_rate + fade_start;
            Floats share = greater(lesser(room[row] - across * across, clear), floats(0));
            Halves first = high_halves((Words)to_ints(share * 0x1p31F) << 1);
            Halves third = scaled(scaled(first, first), first);
            Halves noise = noise_at(plan, row, backdrop.at);
            Halves red_blue = (scaled(third, core.red_blue) + noise) >> 8;
            Words added =
                (Words)red_blue | ((Words)(scaled(third, core.green) + noise) & kept(words(0xff00)));
            store_words(pixels, capped_byte_sum(capped_byte_sum(added, added), load_words(pixels)));
        }
    }
}

void ISA_NAME(glows_draw)(const Plan *plan, const Band *band) {
    for (int word = 0; word * 64 < plan->glow_count; word++) {
        for (uint64_t left = plan->band_glows[word].bands[band->top / TILE]; left; left &= left - 1) {
            const Glow *glow = &plan->glows[word * 64 + __builtin_ctzll(left)];
            int top = MAX(glow->bounds.top - band->top, 0);
            int bottom = MIN(glow->bounds.bottom - band->top, TILE);
            (glow->flat ? draw_halo : draw_mist)(plan, band, *glow, top, bottom);
        }
    }
}
