/* Solids, traced exactly at each pixel. One pass finds which is nearest, and a second shades only that. Rays
 * start level with a solid's centre, which keeps small and far ones precise, so a `t` is a depth less its. */
#include "common/render/kernel/shading.h"

#define NEAR_DEPTH 0.004F

#define MISS 1e3F
#define NO_SOLID UINT32_MAX
#define CLAIMS_MAX 4096

/* How many blocks go through each step of shading together, so that their long sums overlap. */
#define BATCH 32

/* A block, in which a solid was traced. */
typedef struct Claim {
    uint16_t solid;
    uint16_t row;
    uint32_t column;
} Claim;

typedef struct Claims {
    int count;
    Claim list[CLAIMS_MAX];
} Claims;

void ISA_NAME(solids_light)(Plan *plan) {
    for (int first = 0; first < plan->solid_count; first += LANES) {
        Solid *solids = plan->solids + first;
        int count = MIN(LANES, plan->solid_count - first);
        Vecs centre = {0};
        for (int i = 0; i < count; i++) {
            Vec at = solids[i].held ? VEC(0.5, plan->view.pitch - 0.3F, 1) : solids[i].centre;
            centre.x[i] = at.x;
            centre.y[i] = at.y;
            centre.z[i] = at.z;
        }
        Floats depth = greater(centre.z, floats(0.2F));
        Reach reach = reach_of(&plan->view, centre.x / depth, centre.y / depth, depth);
        for (int i = 0; i < count; i++) {
            centre.x[i] = solids[i].centre.x;
            centre.z[i] = solids[i].centre.z;
        }
        Vecs fill = ambient(plan, reach,
                            vecs_scale(lamps_at(plan, places_at(plan, centre.x, centre.z)), floats(0.6F)));
        /* More than a wall would get, so that what matters stands out. */
        Vecs key = tone(vecs_scale(vecs(plan->torch), reach.torch + 0.16F * reach.clear));
        for (int i = 0; i < count; i++) {
            Solid *solid = &solids[i];
            Vec colour = vec_scale(solid->colour, 255);
            Vec torch = VEC(key.x[i], key.y[i], key.z[i]);
            solid->key = vec_mul(colour, torch);
            solid->fill = vec_mul(colour, VEC(fill.x[i], fill.y[i], fill.z[i]));
            solid->glint = vec_scale(vec_mul(vec_mix(colour, VEC(255, 255, 255), 0.5F), torch), solid->gloss);
            solid->glow = vec_scale(solid->glow, 255 * reach.clear[i]);
        }
    }
}

/* These return the `t` at which each ray meets the solid. For a miss, it is MISS or not a number. */

INLINE Floats meet_ovoid(Vecs from, Vecs ray) {
    Floats a = vecs_dot(ray, ray);
    Floats b = vecs_dot(from, ray);
    return -(b + root_or_nan(b * b - a * (vecs_dot(from, from) - 1))) * inverse(a);
}

INLINE Floats meet_box(Vecs from, Vecs ray) {
    Vecs per = {inverse(ray.x), inverse(ray.y), inverse(ray.z)};
    Vecs middle = vecs_mul(from, per);
    Vecs half = {magnitude(per.x), magnitude(per.y), magnitude(per.z)};
    Floats t = -lesser(middle.x + half.x, lesser(middle.y + half.y, middle.z + half.z));
    return if_less(t, lesser(half.x - middle.x, lesser(half.y - middle.y, half.z - middle.z)), t,
                   floats(MISS));
}

/* Where a ray enters a cone's endless side, or leaves it. */
INLINE Floats meet_side(const Solid *solid, Vecs from, Vecs ray, bool leaving) {
    Floats radius = solid->radius + from.z * solid->widening;
    Floats growth = ray.z * solid->widening;
    Floats a = ray.x * ray.x + ray.y * ray.y - growth * growth;
    Floats b = from.x * ray.x + from.y * ray.y - radius * growth;
    Floats spread = root_or_nan(b * b - a * (from.x * from.x + from.y * from.y - radius * radius));
    return ((leaving ? spread : -spread) - b) * inverse(a);
}

/* The z of the end that is toward the eye. */
INLINE float near_end(const Solid *solid) {
    return copysignf(1, solid->eye.z);
}

INLINE Floats meet_end(const Solid *solid, Vecs from, Vecs ray, Floats otherwise) {
    float radius = fabsf(solid->eye.z) > 1 ? solid->radius + near_end(solid) * solid->widening : 0;
    Floats t = (near_end(solid) - from.z) * inverse(ray.z);
    Vecs point = vecs_step(from, ray, t);
    return if_less(point.x * point.x + point.y * point.y, floats(radius * radius), t, otherwise);
}

/* A pit is a cone that is seen only through its near end. */
INLINE Floats meet(const Solid *solid, Shape shape, Vecs from, Vecs ray) {
    if (shape == SHAPE_OVOID || shape == SHAPE_BOX) {
        return shape == SHAPE_BOX ? meet_box(from, ray) : meet_ovoid(from, ray);
    }
    if (shape == SHAPE_PIT) {
        return meet_end(solid, from, ray, floats(MISS));
    }
    Floats t = meet_side(solid, from, ray, false);
    return meet_end(solid, from, ray, if_less(magnitude(from.z + ray.z * t), floats(1), t, floats(MISS)));
}

/* Through the block whose top left pixel is given. */
INLINE Vecs rays_through(const Solid *solid, int column, int y) {
    Ints lanes = to_ints(lane_numbers());
    Vecs top = vecs_step(vecs(solid->ray), vecs(solid->ray_x),
                         to_floats(lanes % BLOCK_WIDTH + (column - solid->bounds.left)));
    return vecs_step(top, vecs(solid->ray_y), to_floats(lanes / BLOCK_WIDTH + (y - solid->bounds.top)));
}

/* A high power of each coordinate points away from the nearest face, and turns only close to an edge. */
INLINE Floats bevel(Floats coordinate) {
    Floats square = coordinate * coordinate;
    Floats eighth = square * square * (square * square);
    return eighth * eighth * coordinate;
}

/* Of any length, along the solid's axes. */
INLINE Vecs normal_at(const Solid *solid, Vecs point) {
    if (solid->shape == SHAPE_BOX) {
        return (Vecs){bevel(point.x), bevel(point.y), bevel(point.z)};
    }
    if (solid->shape == SHAPE_CONE) {
        Floats lean = -solid->widening * (solid->radius + point.z * solid->widening);
        point.z = if_less(floats(0.99F), magnitude(point.z), point.z * 50, lean);
    } else if (solid->shape == SHAPE_PIT) {
        point = (Vecs){-point.x, -point.y, floats(0)};
    }
    return vecs_mul(point, vecs(solid->normal_scale));
}

typedef struct Skin {
    Vecs normal;
    Floats shade; /* From stripes, or from the depth of a pit. */
    Floats glow;
} Skin;

INLINE Skin skin_at(const Solid *solid, Vecs ray, Floats depth) {
    Vecs point = vecs_step(vecs(solid->eye), ray, depth);
    Skin skin = {.shade = floats(1), .glow = floats(1)};
    if (solid->shape == SHAPE_PIT) {
        point = vecs_step(point, ray, greater(meet_side(solid, point, ray, true), floats(0)));
        Floats down = within((1 - point.z * near_end(solid)) * 0.5F, 0, 1);
        skin.shade = (1 - down) * (1 - down);
        skin.glow = down * down;
    }
    if (solid->striped) {
        Floats ridge = off_whole(vecs_dot(point, vecs(solid->stripes)) + 0.5F);
        Floats groove = 1.06F - ridge * ridge * 1.7F;
        skin.shade *= groove;
        skin.glow *= groove;
    }
    skin.normal = normal_at(solid, point);
    return skin;
}

/* How much of each of a solid's colours shows. */
typedef struct Shares {
    Floats key, fill, glint;
} Shares;

INLINE Shares shares_of(const Solid *solid, const Skin *skin) {
    Floats per_length = inverse_root(vecs_dot(skin->normal, skin->normal));
    Floats facing = greater(vecs_dot(skin->normal, vecs(solid->to_light)) * per_length, floats(0));
    Floats rim = greater(vecs_dot(skin->normal, vecs(solid->to_rim)) * per_length, floats(0));
    Floats square = facing * facing;
    Floats fourth = square * square;
    return (Shares){(square * 0.85F + 0.1F) * skin->shade, (rim * rim * 1.3F + 0.4F) * skin->shade,
                    fourth * fourth};
}

INLINE Words colour_of(const Solid *solid, Floats glow, const Shares *shares) {
    Vecs colour = vecs_step(vecs_scale(vecs(solid->glow), glow), vecs(solid->key), shares->key);
    colour = vecs_step(vecs_step(colour, vecs(solid->fill), shares->fill), vecs(solid->glint),
                       shares->glint * shares->glint);
    Floats white = floats(255);
    return kept(words(0xff000000U)) | (Words)to_ints(lesser(colour.x, white)) << 16 |
           (Words)to_ints(lesser(colour.y, white)) << 8 | (Words)to_ints(lesser(colour.z, white));
}

INLINE Ints still_held(const Scratch *scratch, Claim claim) {
    return load_words(scratch[claim.column / BLOCK_WIDTH].owner[claim.row]) == claim.solid;
}

INLINE void shade_batch(const Plan *plan, const Band *band, const Claim *claims, int count) {
    const Scratch *scratch = band->scratch;
    Skin skins[BATCH];
    Shares shares[BATCH];
    for (int i = 0; i < count; i++) {
        const Solid *solid = &plan->solids[claims[i].solid];
        Floats depth = load_floats(scratch[claims[i].column / BLOCK_WIDTH].depth[claims[i].row]);
        skins[i] =
            skin_at(solid, rays_through(solid, (int)claims[i].column, band->top + claims[i].row), depth);
    }
    for (int i = 0; i < count; i++) {
        shares[i] = shares_of(&plan->solids[claims[i].solid], &skins[i]);
    }
    uint32_t *top_left = band->pixels;
    ptrdiff_t stride = band->stride;
    for (int i = 0; i < count; i++) {
        Words colour = colour_of(&plan->solids[claims[i].solid], skins[i].glow, &shares[i]);
        uint32_t *pixels = top_left + claims[i].row * stride + claims[i].column;
        store_groups(pixels, stride,
                     choose_words(still_held(scratch, claims[i]), colour, load_groups(pixels, stride)));
    }
}

static void shade_claims(const Plan *plan, const Band *band, Claims *claims) {
    /* Tested apart from being dropped, so that no test waits to learn where the last claim went. */
    bool held[CLAIMS_MAX];
    int traced = claims->count;
    for (int i = 0; i < traced; i++) {
        held[i] = any(still_held(band->scratch, claims->list[i]));
    }
    int count = 0;
    for (int i = 0; i < traced; i++) {
        claims->list[count] = claims->list[i];
        count += held[i];
    }
    for (int first = 0; first < count; first += BATCH) {
        shade_batch(plan, band, claims->list + first, MIN(BATCH, count - first));
    }
    claims->count = 0;
}

static void fill_scratch(const Plan *plan, const Band *band, int tile) {
    band->has_depths[tile] = true;
    Scratch *scratch = &band->scratch[tile * (TILE / BLOCK_WIDTH)];
    UNROLLED for (int row = 0; row < TILE; row += BLOCK_ROWS) {
        Floats planes = load_floats(band->open_depths[row]);
        UNROLLED for (int i = 0; i < TILE / BLOCK_WIDTH; i++) {
            Floats walls = (Floats)load_groups(plan->strips[tile].depth + i * BLOCK_WIDTH, 0);
            store_floats(scratch[i].depth[row], lesser(walls, planes));
            store_words(scratch[i].owner[row], words(NO_SOLID));
        }
    }
}

INLINE void trace(const Plan *plan, const Band *band, Claims *claims, uint16_t number, Shape shape) {
    /* A copy, which the compiler knows that no store changes. */
    const Solid copy = plan->solids[number];
    const Solid *solid = &copy;
    int top = MAX(solid->bounds.top - band->top, 0);
    int bottom = MIN(solid->bounds.bottom - band->top, TILE);
    float top_shift = solid->slant * (float)(band->top + top);
    float bottom_shift = solid->slant * (float)(band->top + bottom);
    int left = (int)most(solid->slant_left + least(top_shift, bottom_shift), (float)solid->bounds.left);
    int right =
        (int)least(solid->slant_right + most(top_shift, bottom_shift) + 1, (float)solid->bounds.right);
    for (int tile = left / TILE; tile * TILE < right; tile++) {
        if (!band->has_depths[tile]) {
            fill_scratch(plan, band, tile);
        }
    }
    top &= -BLOCK_ROWS;
    Floats centre = floats(solid->centre.z);
    for (int column = left & -BLOCK_WIDTH; column < right; column += BLOCK_WIDTH) {
        Scratch *scratch = &band->scratch[column / BLOCK_WIDTH];
        if (!reaches_past(scratch, 1, solid->nearest)) {
            continue;
        }
        if (claims->count > CLAIMS_MAX - TILE) {
            shade_claims(plan, band, claims);
        }
        int count = claims->count;
        Vecs ray = rays_through(solid, column, band->top + top);
        for (int row = top; row < bottom; row += BLOCK_ROWS) {
            Floats depth = meet(solid, shape, vecs_step(vecs(solid->eye), ray, centre), ray) + centre;
            /* Also turns not-a-number into a miss. */
            depth = if_less(floats(NEAR_DEPTH), depth, depth, floats(MISS));
            Floats before = load_floats(scratch->depth[row]);
            Floats owner = (Floats)load_words(scratch->owner[row]);
            store_floats(scratch->depth[row], lesser(depth, before));
            store_words(scratch->owner[row], (Words)if_less(depth, before, (Floats)words(number), owner));
            claims->list[count++] = (Claim){number, (uint16_t)row, (uint32_t)column};
            ray = vecs_step(ray, vecs(solid->ray_y), floats((float)LANES / BLOCK_WIDTH));
        }
        claims->count = count;
    }
}

void ISA_NAME(solids_draw)(const Plan *plan, const Band *band) {
    Claims claims;
    claims.count = 0;
    int band_number = band->top / TILE;
    /* Nearest first, so that what is hidden is not traced. */
    for (int i = plan->solid_count - 1; i >= 0; i--) {
        if ((unsigned)(band_number - plan->solid_bands[i].first) >= (unsigned)plan->solid_bands[i].count) {
            continue;
        }
        /* Each call is compiled for its own shape. */
        switch (plan->solids[i].shape) {
        case SHAPE_OVOID:
            trace(plan, band, &claims, (uint16_t)i, SHAPE_OVOID);
            break;
        case SHAPE_BOX:
            trace(plan, band, &claims, (uint16_t)i, SHAPE_BOX);
            break;
        case SHAPE_CONE:
            trace(plan, band, &claims, (uint16_t)i, SHAPE_CONE);
            break;
        case SHAPE_PIT:
            trace(plan, band, &claims, (uint16_t)i, SHAPE_PIT);
            break;
        }
    }
    shade_claims(plan, band, &claims);
}
