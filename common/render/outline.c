#include "common/render/outline.h"

typedef struct Span {
    float low, high;
} Span;

/* The slopes between which a circle appears, from its centre's place across and along the view. */
static Span slopes_of_circle(float across, float depth, float radius) {
    const float far = 1e3F;
    float square = across * across + depth * depth - radius * radius;
    if (square <= 0) {
        return (Span){-far, far};
    }
    float tangent = sqrtf(square);
    float low_depth = depth * tangent + radius * across;
    float high_depth = depth * tangent - radius * across;
    if (low_depth <= 0 && high_depth <= 0) {
        return (Span){far, -far};
    }
    return (Span){low_depth > 0 ? (across * tangent - radius * depth) / low_depth : -far,
                  high_depth > 0 ? (across * tangent + radius * depth) / high_depth : far};
}

static Bounds clipped(Bounds to, Span x, Span y) {
    float left = (float)to.left;
    float right = (float)to.right;
    float top = (float)to.top;
    float bottom = (float)to.bottom;
    return (Bounds){(int)bound(x.low, left, right), (int)bound(y.low, top, bottom),
                    (int)bound(x.high + 1, left, right), (int)bound(y.high + 1, top, bottom)};
}

Bounds outline_of_ovoid(const Viewport *view, const Lens *lens, Vec centre, float width, float height) {
    float squash = height / width;
    Span x = slopes_of_circle(centre.x, centre.z, width);
    Span y = slopes_of_circle(centre.y / squash, centre.z, width);
    return clipped(
        (Bounds){0, 0, view->width, view->height},
        (Span){lens->centre_x + x.low * lens->focal, lens->centre_x + x.high * lens->focal},
        (Span){lens->horizon - y.high * squash * lens->focal, lens->horizon - y.low * squash * lens->focal});
}

bool outline_trim(const Plan *plan, Bounds *bounds, float nearest) {
    while (bounds->left < bounds->right && plan->strips[bounds->left / TILE].deepest < nearest) {
        bounds->left = (bounds->left / TILE + 1) * TILE;
    }
    while (bounds->left < bounds->right && plan->strips[(bounds->right - 1) / TILE].deepest < nearest) {
        bounds->right = (bounds->right - 1) / TILE * TILE;
    }
    return bounds->left < bounds->right && bounds->top < bounds->bottom;
}

/* An ovoid by its centre and radii, any of which may be zero. A solid's outline is the hull of a few. */
typedef struct Blob {
    Vec centre, x, y, z;
} Blob;

static float depth_radius(const Blob *blob) {
    return vec_length(VEC(blob->x.z, blob->y.z, blob->z.z));
}

/* One value for each way in which a solid is measured across the frame, and a spare. */
typedef float Ways __attribute__((vector_size(16)));
enum { RIGHTWARD, DOWNWARD, SLANTING, WAYS_LANES = 4 };

typedef struct Spans {
    Ways low, high;
} Spans;

static Ways along_ways(Vec offset, float slant) {
    return (Ways){1, 0, 1, 0} * offset.x + (Ways){0, -1, slant, 0} * offset.y;
}

/* The slopes, along each way, of the two planes through the eye that touch a blob in front. */
static Spans slopes_of_blob(const Blob *blob, float slant) {
    Vec deep = VEC(blob->x.z, blob->y.z, blob->z.z);
    float depth = blob->centre.z;
    Ways x = along_ways(blob->x, slant);
    Ways y = along_ways(blob->y, slant);
    Ways z = along_ways(blob->z, slant);
    Ways across = along_ways(blob->centre, slant);
    Ways lever[] = {x * depth - across * deep.x, y * depth - across * deep.y, z * depth - across * deep.z};
    Ways twist[] = {y * deep.z - z * deep.y, z * deep.x - x * deep.z, x * deep.y - y * deep.x};
    Ways spread = {0};
    for (int i = 0; i < 3; i++) {
        spread += lever[i] * lever[i] - twist[i] * twist[i];
    }
    for (int i = 0; i < WAYS_LANES; i++) {
        spread[i] = sqrtf(fabsf(spread[i]));
    }
    Ways middle = across * depth - (x * deep.x + y * deep.y + z * deep.z);
    float scale = 1 / (depth * depth - vec_dot(deep, deep));
    return (Spans){(middle - spread) * scale, (middle + spread) * scale};
}

static int blobs_of(const Solid *solid, const Axes *axes, Blob *blobs) {
    Vec x = vec_scale(axes->x, axes->reach.x);
    Vec y = vec_scale(axes->y, axes->reach.y);
    Vec z = vec_scale(axes->z, axes->reach.z);
    if (solid->shape == SHAPE_OVOID) {
        blobs[0] = (Blob){solid->centre, x, y, z};
        return 1;
    }
    int count = solid->shape == SHAPE_BOX ? 4 : 2;
    for (int i = 0; i < count; i++) {
        float end = i % 2 ? 1 : -1;
        float girth = solid->radius + end * solid->widening;
        Vec centre = vec_add(solid->centre, vec_scale(z, end));
        blobs[i] = solid->shape == SHAPE_BOX
                       ? (Blob){.centre = vec_add(centre, vec_scale(y, i / 2 ? 1 : -1)), .x = x}
                       : (Blob){.centre = centre, .x = vec_scale(x, girth), .y = vec_scale(y, girth)};
    }
    return count;
}

/* How far its longest axis runs to the right, in the frame, for each row down. */
static float slant_of(Vec centre, const Axes *axes) {
    Vec reach = axes->reach;
    Vec shorter = reach.x > reach.y ? axes->x : axes->y;
    Vec longest = reach.z >= most(reach.x, reach.y) ? axes->z : shorter;
    return bound(
        (longest.x * centre.z - centre.x * longest.z) / (centre.y * longest.z - longest.y * centre.z), -8, 8);
}

bool outline_solid(Solid *solid, const Viewport *view, const Lens *lens, const Axes *axes) {
    Blob blobs[4];
    int count = blobs_of(solid, axes, blobs);
    solid->nearest = VIEW_CELLS;
    for (int i = 0; i < count; i++) {
        solid->nearest = least(solid->nearest, blobs[i].centre.z - depth_radius(&blobs[i]));
    }
    solid->bounds = (Bounds){0, 0, view->width, view->height};
    solid->slant = 0;
    solid->slant_left = 0;
    solid->end_top = 0;
    solid->end_bottom = (float)view->height;
    solid->slant_right = (float)solid->bounds.right;
    if (solid->nearest < 0.002F) {
        return false;
    }
    solid->slant = slant_of(solid->centre, axes);
    Spans spans[4];
    Ways low = {1e9F, 1e9F, 1e9F, 1e9F};
    Ways high = -low;
    Ways origin = {lens->centre_x, lens->horizon, lens->centre_x - solid->slant * lens->horizon};
    for (int i = 0; i < count; i++) {
        Spans slopes = slopes_of_blob(&blobs[i], solid->slant);
        spans[i] = (Spans){origin + slopes.low * lens->focal, origin + slopes.high * lens->focal};
        for (int way = 0; way < WAYS_LANES; way++) {
            low[way] = least(low[way], spans[i].low[way]);
            high[way] = most(high[way], spans[i].high[way]);
        }
    }
    solid->bounds = clipped(solid->bounds, (Span){low[RIGHTWARD], high[RIGHTWARD]},
                            (Span){low[DOWNWARD], high[DOWNWARD]});
    solid->slant_left = low[SLANTING];
    solid->slant_right = high[SLANTING];
    if (solid->shape == SHAPE_CONE) {
        const Spans *end = &spans[vec_dot(solid->centre, axes->z) < 0];
        solid->end_top = end->low[DOWNWARD];
        solid->end_bottom = end->high[DOWNWARD];
    }
    return true;
}
