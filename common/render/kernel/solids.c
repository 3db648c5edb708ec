/* Solids, traced exactly at each pixel. Rays start level with a solid's centre, which keeps small and far
 * ones precise, so a `t` is a depth less the centre's. */
#include "common/render/kernel/shading.h"

#define NEAR_DEPTH 0.004F

typedef struct Hits {
    Ints met;
    Floats t;
    Vecs point, normal; /* In the solid's own space. The normal has any length. */
    Floats abyss;       /* For a pit: 0 at its lip, and 1 far down. */
} Hits;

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
        Vecs fill = tone(ambient(plan, reach, lamps_at(plan, places_at(plan, centre.x, centre.z))));
        /* More than a wall would get, so that what matters stands out. */
        Vecs key = tone(vecs_scale(vecs(plan->torch), reach.torch + 0.16F * reach.clear));
        for (int i = 0; i < count; i++) {
            solids[i].key = VEC(key.x[i], key.y[i], key.z[i]);
            solids[i].fill = VEC(fill.x[i], fill.y[i], fill.z[i]);
            solids[i].glow = vec_scale(solids[i].glow, reach.clear[i]);
        }
    }
}

INLINE Hits meet_ovoid(Vecs from, Vecs ray) {
    Floats a = vecs_dot(ray, ray);
    Floats b = vecs_dot(from, ray);
    Floats discriminant = b * b - a * (vecs_dot(from, from) - 1);
    Floats t = -(b + root(discriminant)) * inverse(a);
    Vecs point = vecs_step(from, ray, t);
    return (Hits){.met = discriminant > 0, .t = t, .point = point, .normal = point};
}

/* A high power of each coordinate points away from the nearest face, and turns only close to an edge. */
INLINE Floats bevel(Floats coordinate) {
    Floats square = coordinate * coordinate;
    Floats eighth = square * square * (square * square);
    return eighth * eighth * coordinate;
}

INLINE Hits meet_box(Vecs from, Vecs ray) {
    Vecs per = {inverse(ray.x), inverse(ray.y), inverse(ray.z)};
    Vecs middle = vecs_mul(from, per);
    Vecs half = {magnitude(per.x), magnitude(per.y), magnitude(per.z)};
    Floats t = -lesser(middle.x + half.x, lesser(middle.y + half.y, middle.z + half.z));
    Floats leaves = lesser(half.x - middle.x, lesser(half.y - middle.y, half.z - middle.z));
    Vecs point = vecs_step(from, ray, t);
    return (Hits){.met = t < leaves,
                  .t = t,
                  .point = point,
                  .normal = {bevel(point.x), bevel(point.y), bevel(point.z)}};
}

/* A pit is a cone seen only through its near end, from inside. */
INLINE Hits meet_cone(const Solid *solid, Vecs from, Vecs ray, bool pit) {
    Floats radius = solid->radius + from.z * solid->widening;
    Floats growth = ray.z * solid->widening;
    Floats a = ray.x * ray.x + ray.y * ray.y - growth * growth;
    Floats b = from.x * ray.x + from.y * ray.y - radius * growth;
    Floats discriminant = b * b - a * (from.x * from.x + from.y * from.y - radius * radius);
    Floats t = ((pit ? root(discriminant) : -root(discriminant)) - b) * inverse(a);
    Vecs side = vecs_step(from, ray, t);

    float end = solid->eye.z < 0 ? -1 : 1;
    float end_radius = fabsf(solid->eye.z) > 1 ? solid->radius + end * solid->widening : 0;
    Floats end_t = (end - from.z) * inverse(ray.z);
    Vecs cap = vecs_step(from, ray, end_t);
    Ints on_cap = cap.x * cap.x + cap.y * cap.y < end_radius * end_radius;
    if (pit) {
        return (Hits){
            on_cap, end_t, side, {-side.x, -side.y, floats(0)}, within((1 - side.z * end) * 0.5F, 0, 1)};
    }
    Vecs point = {choose(on_cap, cap.x, side.x), choose(on_cap, cap.y, side.y),
                  choose(on_cap, cap.z, side.z)};
    Floats flat = choose(on_cap, floats(0.02F), floats(1));
    Floats lean = -solid->widening * (solid->radius + side.z * solid->widening);
    return (Hits){.met = on_cap | ((discriminant > 0) & (magnitude(side.z) < 1)),
                  .t = choose(on_cap, end_t, t),
                  .point = point,
                  .normal = {point.x * flat, point.y * flat, choose(on_cap, floats(end), lean)}};
}

/* A solid's colours, from 0 to 255. */
typedef struct Palette {
    Vec key, fill, glint, glow;
    bool striped;
} Palette;

INLINE Words shade(const Solid *solid, const Palette *palette, Hits hits, Shape shape) {
    Vecs normal = shape == SHAPE_BOX ? hits.normal : vecs_mul(hits.normal, vecs(solid->normal_scale));
    Floats per_length = inverse_root(vecs_dot(normal, normal));
    Floats facing = greater(vecs_dot(normal, vecs(solid->to_light)) * per_length, floats(0));
    Floats rim = greater(vecs_dot(normal, vecs(solid->to_rim)) * per_length, floats(0));
    Floats square = facing * facing;
    Floats glint = square * square * (square * square);
    Floats key = 0.1F + 0.45F * (facing + square);
    Floats fill = 0.55F + 1.5F * rim * rim;
    if (palette->striped) {
        Floats along = within(vecs_dot(hits.point, vecs(solid->stripes)), -99, 99) + 100;
        Floats ridge = along - to_floats(to_ints(along)) - 0.5F;
        ridge *= ridge;
        Floats groove = 1.06F - ridge * (0.7F + ridge * 5);
        key *= groove;
        fill *= groove;
        glint *= groove;
    }
    Vecs colour = vecs(palette->glow);
    if (shape == SHAPE_PIT) {
        Floats lip = (1 - hits.abyss) * (1 - hits.abyss);
        colour = vecs_scale(colour, hits.abyss * (0.3F + fill * 0.5F));
        key *= lip;
        fill *= lip;
    }
    colour = vecs_step(vecs_step(colour, vecs(palette->key), key), vecs(palette->fill), fill);
    colour = vecs_step(colour, vecs(palette->glint), glint * glint);
    Floats white = floats(255);
    return 0xff000000U | (Words)to_ints(lesser(colour.x, white)) << 16 |
           (Words)to_ints(lesser(colour.y, white)) << 8 | (Words)to_ints(lesser(colour.z, white));
}

static void fill_depths(const Plan *plan, const Band *band, const float *planes, int tile) {
    band->has_depths[tile] = true;
    for (int row = 0; row < TILE; row++) {
        for (int at = 0; at < TILE; at += LANES) {
            store_floats(band->depths[tile].depth[row] + at,
                         lesser(load_floats(plan->strips[tile].depth + at), floats(planes[row])));
        }
    }
}

/* Narrows the bounds to where the edges of the box around the solid cross the band. */
static Bounds bounds_in_band(const Solid *solid, const Band *band) {
    Bounds bounds = solid->bounds;
    bounds.top = MAX(bounds.top, band->top);
    bounds.bottom = MIN(bounds.bottom, band->top + TILE);
    if (!solid->has_corners || bounds.right - bounds.left < 3 * TILE) {
        return bounds;
    }
    static const uint8_t edges[][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3},
                                       {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
    float left = (float)bounds.right;
    float right = (float)bounds.left;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        float x = solid->corner_x[edges[i][0]];
        float y = solid->corner_y[edges[i][0]];
        float run = solid->corner_x[edges[i][1]] - x;
        float rise = solid->corner_y[edges[i][1]] - y;
        float per_rise = 1 / (rise + copysignf(1e-3F, rise));
        float enters = bound(((float)bounds.top - y) * per_rise, 0, 1);
        float leaves = bound(((float)bounds.bottom - y) * per_rise, 0, 1);
        if (enters != leaves) {
            left = least(left, x + least(run * enters, run * leaves));
            right = most(right, x + most(run * enters, run * leaves));
        }
    }
    bounds.right = (int)bound(right + 1, (float)bounds.left, (float)bounds.right);
    bounds.left = (int)bound(left, (float)bounds.left, (float)bounds.right);
    return bounds;
}

INLINE void draw_solid(const Plan *plan, const Band *band, const float *planes, const Solid *restrict solid,
                       Shape shape) {
    Bounds bounds = bounds_in_band(solid, band);
    Vec colour = vec_scale(solid->colour, 255);
    Palette palette = {
        vec_mul(colour, solid->key), vec_mul(colour, solid->fill),
        vec_scale(vec_mul(vec_mix(colour, VEC(255, 255, 255), 0.5F), solid->key), solid->gloss),
        vec_scale(solid->glow, 255), vec_dot(solid->stripes, solid->stripes) > 0};
    float centre_depth = solid->centre.z;
    for (int column = bounds.left / LANES * LANES; column < bounds.right; column += LANES) {
        int tile = column / TILE;
        if (plan->strips[tile].deepest < solid->nearest) {
            continue;
        }
        if (!band->has_depths[tile]) {
            fill_depths(plan, band, planes, tile);
        }
        Vecs top_ray = vecs_step(vecs(solid->ray), vecs(solid->ray_x),
                                 lane_numbers() + (float)(column - solid->bounds.left));
        for (int y = bounds.top; y < bounds.bottom; y++) {
            float *depths = band->depths[tile].depth[y - band->top] + column % TILE;
            Floats before = load_floats(depths);
            if (!any(before > solid->nearest)) {
                continue;
            }
            Vecs ray = vecs_step(top_ray, vecs(solid->ray_y), floats((float)(y - solid->bounds.top)));
            Vecs from = vecs_step(vecs(solid->eye), ray, floats(centre_depth));
            Hits hits = shape == SHAPE_OVOID ? meet_ovoid(from, ray)
                        : shape == SHAPE_BOX ? meet_box(from, ray)
                                             : meet_cone(solid, from, ray, shape == SHAPE_PIT);
            Floats depth = hits.t + centre_depth;
            Ints shown = hits.met & (depth < before) & (depth > NEAR_DEPTH);
            if (any(shown)) {
                uint32_t *pixels = band->pixels + (y - band->top) * band->stride + column;
                store_words(pixels,
                            choose_words(shown, shade(solid, &palette, hits, shape), load_words(pixels)));
                store_floats(depths, choose(shown, depth, before));
            }
        }
    }
}

void ISA_NAME(solids_draw)(const Plan *plan, const Band *band) {
    float planes[TILE];
    for (int row = 0; row < TILE; row++) {
        planes[row] = plane_depth(&plan->view, band->top + row);
    }
    /* Nearest first, so that what is hidden is not shaded. */
    for (int i = plan->solid_count - 1; i >= 0; i--) {
        const Solid *solid = &plan->solids[i];
        if (!touches_band(&solid->bounds, band)) {
            continue;
        }
        /* Each call is compiled for its own shape. */
        switch (solid->shape) {
        case SHAPE_OVOID:
            draw_solid(plan, band, planes, solid, SHAPE_OVOID);
            break;
        case SHAPE_BOX:
            draw_solid(plan, band, planes, solid, SHAPE_BOX);
            break;
        case SHAPE_CONE:
            draw_solid(plan, band, planes, solid, SHAPE_CONE);
            break;
        case SHAPE_PIT:
            draw_solid(plan, band, planes, solid, SHAPE_PIT);
            break;
        }
    }
}
