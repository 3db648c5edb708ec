/* Solids, traced exactly at each pixel. One pass finds which is nearest, and a second shades only that. */
#include "common/render/kernel/shading.h"

/* A solid marks its pixels with a tag in the last bits of their nearness, so that one maximum settles both.
 * Walls, floors and solids that have been shaded have a tag of 0. */
#define TAG_BITS 0xffU

#define CLAIMS_MAX 8192

/* A wide solid is traced in parts, so that their claims are sure to fit. */
#define TRACE_COLUMNS 512

/* How many blocks go through each step of shading together, so that their long sums overlap. */
#define BATCH 32

/* With a focal length of this many pixels, matte shading changes so slowly that two rows can share it. */
#define SHARED_SHADING_FOCAL 600
#define SHARED_FINE_SHADING_FOCAL 900

/* How far the bumps of a skin turn a surface to the light. */
#define RELIEF 0.3F

/* The light that turns a texel of SKIN_ONE white. */
#define WHITE_LIGHT (LIGHT_ONE * 255 / SKIN_ONE)

/* A block, in which a solid was traced. */
typedef struct PixelClaim {
    uint16_t column;
    uint8_t pair;
    uint8_t tag;
} PixelClaim;

typedef struct Claims {
    int count;
    uint8_t last_tag;
    const Solid *solids[TAG_BITS + 1]; /* By tag. */
    PixelClaim list[CLAIMS_MAX];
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
        TorchLight reach = torch_light_at(plan, centre.x / depth, centre.y / depth, depth);
        for (int i = 0; i < count; i++) {
            centre.x[i] = solids[i].centre.x;
            centre.z[i] = solids[i].centre.z;
        }
        Vecs lamps = lamps_at(plan, places_at(plan, centre.x, centre.z));
        Vecs fill = ambient(plan, reach, vecs_scale(lamps, floats(0.6F)));
        /* More than a wall would get, so that what matters stands out. */
        Vecs key = tone(vecs_step(vecs_scale(vecs(plan->lighting.torch), reach.torch + 0.16F * reach.reached),
                                  lamps, reach.clear * plan->lighting.lamps_on_solids));
        for (int i = 0; i < count; i++) {
            Solid *solid = &solids[i];
            Vec colour = vec_scale(solid->colour, WHITE_LIGHT);
            Vec torch = VEC(key.x[i], key.y[i], key.z[i]);
            solid->key = vec_mul(colour, torch);
            solid->fill = vec_mul(colour, VEC(fill.x[i], fill.y[i], fill.z[i]));
            solid->glint =
                vec_scale(vec_mul(vec_mix(colour, VEC(WHITE_LIGHT, WHITE_LIGHT, WHITE_LIGHT), 0.35F), torch),
                          solid->gloss);
            solid->glow = vec_scale(solid->glow, WHITE_LIGHT * reach.clear[i]);
        }
    }
}

/* The columns of a block, counted from the left of a solid's bounds. */
INLINE Floats block_x(const Solid *solid, int column) {
    return to_floats(to_ints(lane_numbers()) % BLOCK_WIDTH + (column - solid->bounds.left));
}

/* Its even rows, counted from the top of them. */
INLINE Floats block_y(const Solid *solid, const Band *band, int pair) {
    return to_floats(to_ints(lane_numbers()) / BLOCK_WIDTH * 2 + (band->top + 2 * pair - solid->bounds.top));
}

INLINE Vecs rays_through(const Solid *solid, Floats x, Floats y) {
    return vecs_step(vecs_step(vecs(solid->ray), vecs(solid->ray_y), y), vecs(solid->ray_x), x);
}

/* The point at which a ray has that nearness, times the nearness. */
INLINE Vecs scaled_point(const Solid *solid, Vecs ray, Floats nearness) {
    return vecs_step(ray, vecs(solid->eye), nearness);
}

/* These return the nearness at which each ray meets the solid. For a miss, it is not above 0, or not a
 * number. */

INLINE Floats meet_side(const SolidSetup *setup, Floats x, Floats y) {
    Floats spread = (setup->yy * y + setup->spread.per_y) * y + setup->spread.at +
                    (setup->xx * x + (setup->xy * y + setup->spread.per_x)) * x;
    return setup->middle.at + setup->middle.per_y * y + setup->middle.per_x * x +
           setup->bulge * root_or_nan(spread);
}

INLINE Floats meet_box(const Solid *solid, Vecs ray) {
    Vecs faces = vecs_mul(ray, vecs(solid->setup.face_scale));
    Vec lift = solid->setup.face_lift;
    Floats nearness = lesser(faces.x + lift.x, lesser(faces.y + lift.y, faces.z + lift.z));
    Vecs point = scaled_point(solid, ray, nearness);
    Floats out = greater(magnitude(point.x), greater(magnitude(point.y), magnitude(point.z)));
    return if_less(out, nearness * 1.002F, nearness, floats(0));
}

INLINE Floats meet_end(const Solid *solid, Vecs ray, Floats otherwise) {
    Floats nearness = ray.z * solid->setup.face_scale.z;
    Vecs point = scaled_point(solid, ray, nearness);
    Floats radius = nearness * solid->setup.end_radius;
    return if_less(point.x * point.x + point.y * point.y, radius * radius, nearness, otherwise);
}

/* A pit is a cone that is seen only through its near end. */
INLINE Floats meet(const Solid *solid, Shape shape, bool with_end, Floats x, Floats y) {
    Vecs ray = rays_through(solid, x, y);
    if (shape == SHAPE_BOX || shape == SHAPE_PIT) {
        return shape == SHAPE_BOX ? meet_box(solid, ray) : meet_end(solid, ray, floats(0));
    }
    Floats side = meet_side(&solid->setup, x, y);
    if (shape == SHAPE_OVOID) {
        return side;
    }
    side = if_less(magnitude(scaled_point(solid, ray, side).z), side, side, floats(0));
    return with_end ? meet_end(solid, ray, side) : side;
}

/* How much deeper than a point inside a pit each ray meets its side. */
INLINE Floats cross_pit(Vecs from, Vecs ray) {
    Floats a = ray.x * ray.x + ray.y * ray.y;
    Floats b = from.x * ray.x + from.y * ray.y;
    return (root(b * b - a * (from.x * from.x + from.y * from.y - 1)) - b) * inverse(a);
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
        point.z = if_less(floats(solid->setup.end_from), magnitude(point.z), point.z * 50, lean);
    } else if (solid->shape == SHAPE_PIT) {
        point = (Vecs){-point.x, -point.y, floats(0)};
    }
    return vecs_mul(point, vecs(solid->normal_scale));
}

/* A skin is laid flat along whichever axis the surface faces most. */
INLINE Ints skin_index(const Solid *solid, Vecs point, Vecs normal) {
    Floats across = magnitude(normal.x);
    Floats up = magnitude(normal.y);
    point = vecs_mul(point, vecs(solid->texels));
    Ints is_end = magnitude(normal.z) > greater(across, up);
    Ints u = to_ints(choose((across > up) & ~is_end, point.y, point.x) + solid->skin_shift);
    Ints v = to_ints(choose(is_end, point.y, point.z) + solid->skin_shift);
    int32_t wrap = solid->skin.size - 1;
    return (v & wrap) << SKIN_SIZE_BITS | (u & wrap);
}

/* How far a point of a box or a cone is from the nearest edge, in widths of wear. */
INLINE Floats edge_distance(const Solid *solid, Vecs point) {
    Vec widths = solid->edge_widths;
    Floats z = widths.z - magnitude(point.z) * widths.z;
    if (solid->shape == SHAPE_CONE) {
        Floats out = root(point.x * point.x + point.y * point.y);
        return greater(z, (solid->radius + point.z * solid->widening - out) * widths.x);
    }
    Floats x = widths.x - magnitude(point.x) * widths.x;
    Floats y = widths.y - magnitude(point.y) * widths.y;
    return greater(lesser(x, y), lesser(greater(x, y), z));
}

typedef struct SurfacePoint {
    Vecs normal;
    Floats shade; /* From stripes, wear, the floor, or the depth of a pit. */
    Floats glow;
    Words texel; /* At first, its index. */
} SurfacePoint;

INLINE SurfacePoint surface_at(const Solid *solid, Floats x, Floats y, Floats nearness) {
    Vecs ray = rays_through(solid, x, y);
    Floats depth = inverse(nearness);
    Vecs point = vecs_scale(scaled_point(solid, ray, nearness), depth);
    SurfacePoint surface = {.shade = floats(1), .glow = floats(1), .texel = words(SKIN_ONE * 0x01010101U)};
    if (solid->shape == SHAPE_PIT) {
        point = vecs_step(point, ray, greater(cross_pit(point, ray), floats(0)));
        Floats down = within((1 - point.z * copysignf(1, solid->eye.z)) * 0.5F, 0, 1);
        surface.shade = (1 - down) * (1 - down);
        surface.glow = down * down;
    }
    if (solid->striped) {
        Floats ridge = off_whole(vecs_dot(point, vecs(solid->stripes)) + 0.5F);
        Floats groove = 1.06F - ridge * ridge * 1.7F;
        surface.shade *= groove;
        surface.glow *= groove;
    }
    surface.normal = normal_at(solid, point);
    if (!solid->skin.texels) {
        return surface;
    }
    surface.texel = (Words)skin_index(solid, point, surface.normal);
    const FloorShade *floor = &solid->floor_shade;
    surface.shade *= within(floor->at_eye + (floor->per_depth + y * floor->per_row) * depth, 0.3F, 1);
    if (solid->shape == SHAPE_BOX || solid->shape == SHAPE_CONE) {
        /* Edges are rubbed bright, and dirt lies just inside them. */
        Floats distance = edge_distance(solid, point);
        surface.shade *= greater(1.5F - distance * 0.8F, lesser(0.72F + distance * 0.07F, floats(1)));
    }
    return surface;
}

/* How much of each of a solid's colours shows. */
typedef struct LightWeights {
    Floats key, fill, glint;
} LightWeights;

INLINE LightWeights light_weights(const Solid *solid, const SurfacePoint *surface) {
    Floats per_length = inverse_root(vecs_dot(surface->normal, surface->normal));
    Floats tilt = to_floats((Ints)(surface->texel >> 24)) * (RELIEF / SKIN_ONE) - RELIEF;
    Floats facing = within(vecs_dot(surface->normal, vecs(solid->to_light)) * per_length + tilt, 0, 1.02F);
    Floats rim = greater(vecs_dot(surface->normal, vecs(solid->to_rim)) * per_length - tilt, floats(0));
    Floats square = facing * facing;
    Floats fourth = square * square;
    /* Rust and dirt take the blue out of a skin, and its shine with it. */
    Floats polish = to_floats((Ints)(surface->texel & 0xffU)) * (1.0F / SKIN_ONE);
    return (LightWeights){(square * 0.85F + 0.1F) * surface->shade,
                          (rim * rim * 1.3F + 0.4F) * surface->shade,
                          fourth * fourth * lesser(polish, floats(1))};
}

INLINE Words colour_of(const Solid *solid, const SurfacePoint *surface, const LightWeights *shares) {
    Vecs colour = vecs_step(vecs_scale(vecs(solid->glow), surface->glow), vecs(solid->key), shares->key);
    colour = vecs_step(vecs_step(colour, vecs(solid->fill), shares->fill), vecs(solid->glint),
                       shares->glint * shares->glint);
    /* The skin takes the light in 16 bits, as a wall's texels do. */
    Floats brightest = floats(65535);
    Channels light = {pair(lesser(colour.x, brightest), lesser(colour.z, brightest)),
                      (Halves)to_ints(lesser(colour.y, brightest))};
    Channels headroom = {(Halves)kept(words(0xc000c000U)), (Halves)kept(words(0xffffc000U))};
    return lit(surface->texel, light, headroom);
}

INLINE Words tagged(Floats nearness, Words tag) {
    return choose_words((Ints)kept(words(TAG_BITS)), tag, (Words)nearness);
}

INLINE Words marks_at(const DepthBlock *depths, PixelClaim claim, int odd) {
    return load_words(depths[claim.column / BLOCK_WIDTH].nearness[odd][claim.pair]);
}

INLINE Words if_held(Words marks, Words tag, Words yes, Words no) {
    return if_equal(marks & kept(words(TAG_BITS)), tag, yes, no);
}

/* Colours blocks of one solid, in one row of each pair or in both: `first` and `last` are 0 for the even row
 * and 1 for the odd. */
INLINE void shade_batch(const Band *band, const Solid *solid, const PixelClaim *claims, int count, int first,
                        int last) {
    const DepthBlock *depths = band->depths;
    Words tag = words(claims[0].tag);
    SurfacePoint surfaces[BATCH];
    LightWeights shares[BATCH];
    for (int i = 0; i < count; i++) {
        PixelClaim claim = claims[i];
        Words marks = marks_at(depths, claim, first);
        Floats nearness = (Floats)if_held(marks, tag, marks, marks_at(depths, claim, last));
        Floats y = block_y(solid, band, claim.pair) +
                   (Floats)if_held(marks, tag, (Words)floats((float)first), (Words)floats((float)last));
        surfaces[i] = surface_at(solid, block_x(solid, claim.column), y, nearness);
    }
    for (int i = 0; i < count && solid->skin.texels; i++) {
        surfaces[i].texel = gather(solid->skin.texels, (Ints)surfaces[i].texel);
    }
    for (int i = 0; i < count; i++) {
        shares[i] = light_weights(solid, &surfaces[i]);
    }
    uint32_t *top_left = band->pixels;
    ptrdiff_t stride = band->stride;
    for (int i = 0; i < count; i++) {
        PixelClaim claim = claims[i];
        Words colour = colour_of(solid, &surfaces[i], &shares[i]);
        UNROLLED for (int odd = first; odd <= last; odd++) {
            uint32_t *pixels = top_left + (2 * claim.pair + odd) * stride + claim.column;
            store_groups(pixels, 2 * stride,
                         if_held(marks_at(depths, claim, odd), tag, colour, load_groups(pixels, 2 * stride)));
        }
    }
}

/* A glint or a box's edge can be one pixel thin, and would break into dots, unless a skin has broken it up
 * already. */
INLINE bool shares_shading(const Plan *plan, const Solid *solid) {
    bool is_fine = solid->gloss >= 0.45F || solid->shape == SHAPE_BOX;
    return plan->view.lens.focal >= (is_fine ? SHARED_FINE_SHADING_FOCAL : SHARED_SHADING_FOCAL) &&
           (!is_fine || solid->skin.texels);
}

static void shade_claims(const Plan *plan, const Band *band, Claims *claims) {
    /* Tested apart from being dropped, so that no test waits to learn where the last claim went. */
    bool held[CLAIMS_MAX];
    int traced = claims->count;
    const DepthBlock *depths = band->depths;
    Words bits = words(TAG_BITS);
    for (int i = 0; i < traced; i++) {
        PixelClaim claim = claims->list[i];
        held[i] = either_equals(marks_at(depths, claim, 0) & bits, marks_at(depths, claim, 1) & bits,
                                words(claim.tag));
    }
    int count = 0;
    int ends[TAG_BITS + 1]; /* Of each solid's claims, which lie together. */
    for (int i = 0; i < traced; i++) {
        PixelClaim claim = claims->list[i];
        claims->list[count] = claim;
        count += held[i];
        ends[claim.tag] = count;
    }
    for (int first = 0, batch; first < count; first += batch) {
        uint8_t tag = claims->list[first].tag;
        batch = MIN(BATCH, ends[tag] - first);
        /* A copy, which the compiler knows that no store changes. */
        const Solid solid = *claims->solids[tag];
        if (shares_shading(plan, &solid)) {
            shade_batch(band, &solid, claims->list + first, batch, 0, 1);
        } else {
            shade_batch(band, &solid, claims->list + first, batch, 0, 0);
            shade_batch(band, &solid, claims->list + first, batch, 1, 1);
        }
    }
    claims->count = 0;
}

/* Shades what has been traced, and frees its tags. */
static void reuse_tags(const Plan *plan, const Band *band, Claims *claims) {
    shade_claims(plan, band, claims);
    claims->last_tag = 0;
    for (int column = 0; column < plan->strip_count * TILE; column += BLOCK_WIDTH) {
        DepthBlock *depths = &band->depths[column / BLOCK_WIDTH];
        for (int row = 0; row < TILE && band->has_depths[column / TILE]; row += BLOCK_PAIRS) {
            float *marks = depths->nearness[row / PAIRS][row % PAIRS];
            store_words(marks, load_words(marks) & ~TAG_BITS);
        }
    }
}

static void fill_depths(const Plan *plan, const Band *band, int tile) {
    band->has_depths[tile] = true;
    DepthBlock *depths = &band->depths[tile * (TILE / BLOCK_WIDTH)];
    UNROLLED for (int i = 0; i < TILE / BLOCK_WIDTH; i++) {
        Floats walls = (Floats)load_groups(plan->strips[tile].nearness + i * BLOCK_WIDTH, 0);
        UNROLLED for (int row = 0; row < TILE; row += BLOCK_PAIRS) {
            Floats planes = load_floats(band->plane_nearness[row / PAIRS][row % PAIRS]);
            store_words(depths[i].nearness[row / PAIRS][row % PAIRS],
                        (Words)greater(walls, planes) & ~TAG_BITS);
        }
    }
}

/* The columns of a band that a solid may show in. Those at each end where it is hidden are left out. */
INLINE Bounds columns_to_trace(const Plan *plan, const Band *band, const Solid *solid) {
    int top = MAX(solid->bounds.top - band->top, 0);
    int bottom = MIN(solid->bounds.bottom - band->top, TILE);
    float top_shift = solid->slant * (float)(band->top + top);
    float bottom_shift = solid->slant * (float)(band->top + bottom);
    int left = (int)most(solid->slant_left + least(top_shift, bottom_shift), (float)solid->bounds.left);
    int right =
        (int)least(solid->slant_right + most(top_shift, bottom_shift) + 1, (float)solid->bounds.right);
    for (int tile = left / TILE; tile * TILE < right; tile++) {
        if (!band->has_depths[tile]) {
            fill_depths(plan, band, tile);
        }
    }
    left &= -BLOCK_WIDTH;
    while (left < right && !reaches_past(&band->depths[left / BLOCK_WIDTH], 1, solid->nearest)) {
        left += BLOCK_WIDTH;
    }
    while (left < right && !reaches_past(&band->depths[(right - 1) / BLOCK_WIDTH], 1, solid->nearest)) {
        right = (right - 1) & -BLOCK_WIDTH;
    }
    return (Bounds){left, top, right, bottom};
}

/* From 0 to 15, in Bayer's ordered pattern. It is fixed to the frame, so that all parts of a body agree. */
INLINE Ints dither_rank(const Solid *solid, Floats x, Floats y) {
    Ints row = to_ints(y) + solid->bounds.top;
    Ints mixed = (to_ints(x) + solid->bounds.left) ^ row;
    return (mixed & 1) << 3 | (row & 1) << 2 | (mixed & 2) | (row & 2) >> 1;
}

/* The solid is the one with the last tag. */
INLINE void trace(const Band *band, Claims *claims, Bounds area, Shape shape, bool with_end, bool has_holes) {
    uint8_t tag = claims->last_tag;
    /* A copy, which the compiler knows that no store changes. */
    const Solid solid = *claims->solids[tag];
    PixelClaim *claim = claims->list + claims->count;
    for (int pair = area.top / 2 & -BLOCK_PAIRS; 2 * pair < area.bottom; pair += BLOCK_PAIRS) {
        Floats x = block_x(&solid, area.left);
        Floats y = block_y(&solid, band, pair);
        DepthBlock *depths = &band->depths[area.left / BLOCK_WIDTH];
        for (int column = area.left; column < area.right; column += BLOCK_WIDTH, depths++) {
            UNROLLED for (int odd = 0; odd < 2; odd++) {
                Floats row = odd ? y + 1 : y;
                Floats nearness = meet(&solid, shape, with_end, x, row);
                if (has_holes) {
                    nearness =
                        choose(dither_rank(&solid, x, row) < (int32_t)solid.holes, floats(0), nearness);
                }
                Floats marks = (Floats)tagged(nearness, words(tag));
                store_floats(depths->nearness[odd][pair],
                             greater(marks, load_floats(depths->nearness[odd][pair])));
            }
            *claim++ = (PixelClaim){(uint16_t)column, (uint8_t)pair, tag};
            x += BLOCK_WIDTH;
        }
    }
    claims->count = (int)(claim - claims->list);
}

INLINE bool shows_end(const Solid *cone, const Band *band) {
    return cone->setup.end_radius > 0 && cone->end_bottom > (float)band->top &&
           cone->end_top < (float)(band->top + TILE);
}

/* Each call is compiled for its own shape, but for the rare solid that has holes. */
INLINE void trace_shape(const Band *band, Claims *claims, const Solid *solid, Bounds area) {
    if (solid->holes > 0) {
        trace(band, claims, area, solid->shape, solid->shape == SHAPE_CONE && shows_end(solid, band), true);
    } else if (solid->shape == SHAPE_OVOID) {
        trace(band, claims, area, SHAPE_OVOID, false, false);
    } else if (solid->shape == SHAPE_BOX) {
        trace(band, claims, area, SHAPE_BOX, false, false);
    } else if (solid->shape == SHAPE_PIT) {
        trace(band, claims, area, SHAPE_PIT, true, false);
    } else if (shows_end(solid, band)) {
        trace(band, claims, area, SHAPE_CONE, true, false);
    } else {
        trace(band, claims, area, SHAPE_CONE, false, false);
    }
}

INLINE void trace_solid(const Plan *plan, const Band *band, Claims *claims, const Solid *solid) {
    Bounds area = columns_to_trace(plan, band, solid);
    if (area.left >= area.right) {
        return;
    }
    if (claims->last_tag == TAG_BITS) {
        reuse_tags(plan, band, claims);
    }
    claims->solids[++claims->last_tag] = solid;
    for (int left = area.left; left < area.right; left += TRACE_COLUMNS) {
        if (claims->count > CLAIMS_MAX - TRACE_COLUMNS * PAIRS / LANES) {
            shade_claims(plan, band, claims);
        }
        trace_shape(band, claims, solid,
                    (Bounds){left, area.top, MIN(left + TRACE_COLUMNS, area.right), area.bottom});
    }
}

void ISA_NAME(solids_draw)(const Plan *plan, const Band *band) {
    Claims claims;
    claims.last_tag = 0;
    claims.count = 0;
    /* Nearest first, so that what is hidden is not traced. */
    for (int word = (plan->solid_count + 63) / 64 - 1; word >= 0; word--) {
        for (uint64_t left = plan->band_solids[word].bands[band->top / TILE]; left;) {
            int bit = 63 - __builtin_clzll(left);
            left ^= UINT64_C(1) << bit;
            trace_solid(plan, band, &claims, &plan->solids[word * 64 + bit]);
        }
    }
    shade_claims(plan, band, &claims);
}
