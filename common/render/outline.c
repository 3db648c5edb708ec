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

Bounds outline_of_ovoid(const View *view, const Lens *lens, Vec centre, float width, float height) {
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

/* Widens a span to the slopes, along `way`, of the two planes through the eye that touch a blob in front. */
static Span take_in(Span span, const Blob *blob, Vec way) {
    Vec along = VEC(vec_dot(blob->x, way), vec_dot(blob->y, way), vec_dot(blob->z, way));
    Vec deep = VEC(blob->x.z, blob->y.z, blob->z.z);
    float across = vec_dot(blob->centre, way);
    float depth = blob->centre.z;
    Vec lever = vec_sub(vec_scale(along, depth), vec_scale(deep, across));
    Vec twist = vec_cross(along, deep);
    float spread = sqrtf(most(vec_dot(lever, lever) - vec_dot(twist, twist), 0));
    float middle = across * depth - vec_dot(along, deep);
    float scale = 1 / (depth * depth - vec_dot(deep, deep));
    return (Span){least(span.low, (middle - spread) * scale), most(span.high, (middle + spread) * scale)};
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

bool outline_solid(Solid *solid, const View *view, const Lens *lens, const Axes *axes) {
    Blob blobs[4];
    int count = blobs_of(solid, axes, blobs);
    solid->nearest = VIEW_CELLS;
    for (int i = 0; i < count; i++) {
        solid->nearest = least(solid->nearest, blobs[i].centre.z - depth_radius(&blobs[i]));
    }
    solid->bounds = (Bounds){0, 0, view->width, view->height};
    solid->slant = 0;
    solid->slant_left = 0;
    solid->slant_right = (float)solid->bounds.right;
    if (solid->nearest < 0.002F) {
        return false;
    }
    solid->slant = slant_of(solid->centre, axes);
    Span right = {1e9F, -1e9F};
    Span down = right;
    Span slanting = right;
    for (int i = 0; i < count; i++) {
        right = take_in(right, &blobs[i], VEC(1, 0, 0));
        down = take_in(down, &blobs[i], VEC(0, -1, 0));
        slanting = take_in(slanting, &blobs[i], VEC(1, solid->slant, 0));
    }
    solid->bounds =
        clipped(solid->bounds,
                (Span){lens->centre_x + right.low * lens->focal, lens->centre_x + right.high * lens->focal},
                (Span){lens->horizon + down.low * lens->focal, lens->horizon + down.high * lens->focal});
    float origin = lens->centre_x - solid->slant * lens->horizon;
    solid->slant_left = origin + slanting.low * lens->focal;
    solid->slant_right = origin + slanting.high * lens->focal;
    return true;
}
