/* The point of a ray at nearness w is (eye * w + ray) / w. Putting that into the equation of an ovoid or a
 * cone gives c * w^2 + 2 * b * w + a = 0, where c is the same for all rays, so that no pixel needs a
 * division. */
#include "common/render/solid_setup.h"

/* Nearer than anything that is drawn. */
#define NO_FACE 1e9F

/* A point or a direction, which is on the hull where `offset` is as long as `girth`. */
typedef struct Gauge {
    Vec offset;
    float girth;
} Gauge;

/* `weight` is 1 for a point and 0 for a direction. */
static Gauge gauge_of(const Solid *solid, Vec way, float weight) {
    if (solid->shape == SHAPE_OVOID) {
        return (Gauge){way, weight};
    }
    return (Gauge){{way.x, way.y, 0}, solid->radius * weight + solid->widening * way.z};
}

static float gauge_dot(Gauge a, Gauge b) {
    return vec_dot(a.offset, b.offset) - a.girth * b.girth;
}

/* The line from the eye along a ray. Its product with itself is b^2 - a * c, without the cancellation that
 * would ruin a small, far solid. */
typedef struct OutlineEdge {
    Vec way, moment;
} OutlineEdge;

static OutlineEdge line_of(Gauge eye, Gauge ray) {
    return (OutlineEdge){vec_sub(vec_scale(ray.offset, eye.girth), vec_scale(eye.offset, ray.girth)),
                         vec_cross(eye.offset, ray.offset)};
}

static float line_dot(OutlineEdge a, OutlineEdge b) {
    return vec_dot(a.way, b.way) - vec_dot(a.moment, b.moment);
}

static void measure_side(SolidSetup *solid_setup, const Solid *solid) {
    Gauge eye = gauge_of(solid, solid->eye, 1);
    Gauge ray = gauge_of(solid, solid->ray, 0);
    Gauge ray_x = gauge_of(solid, solid->ray_x, 0);
    Gauge ray_y = gauge_of(solid, solid->ray_y, 0);
    float c = gauge_dot(eye, eye);
    float per_c = 1 / copysignf(most(fabsf(c), 1e-6F), c);
    solid_setup->bulge = per_c;
    solid_setup->middle =
        (Ramp){-gauge_dot(eye, ray) * per_c, -gauge_dot(eye, ray_x) * per_c, -gauge_dot(eye, ray_y) * per_c};
    OutlineEdge first = line_of(eye, ray);
    OutlineEdge across = line_of(eye, ray_x);
    OutlineEdge down = line_of(eye, ray_y);
    solid_setup->spread =
        (Ramp){line_dot(first, first), 2 * line_dot(first, across), 2 * line_dot(first, down)};
    solid_setup->xx = line_dot(across, across);
    solid_setup->xy = 2 * line_dot(across, down);
    solid_setup->yy = line_dot(down, down);
}

/* 0 if the eye is between the two faces. */
static float face_scale(float eye) {
    return fabsf(eye) > 1 ? 1 / (copysignf(1, eye) - eye) : 0;
}

SolidSetup solid_setup_of(const Solid *solid) {
    Vec eye = solid->eye;
    SolidSetup solid_setup = {.face_scale.z = face_scale(eye.z)};
    if (solid->shape == SHAPE_BOX) {
        Vec scale = {face_scale(eye.x), face_scale(eye.y), solid_setup.face_scale.z};
        /* From inside, nothing shows. */
        float lift = vec_dot(scale, scale) > 0 ? NO_FACE : 0;
        solid_setup.face_scale = scale;
        solid_setup.face_lift =
            (Vec){scale.x == 0 ? lift : 0, scale.y == 0 ? lift : 0, scale.z == 0 ? lift : 0};
        return solid_setup;
    }
    measure_side(&solid_setup, solid);
    solid_setup.end_from = 0.99F - 4e-5F * fabsf(eye.z);
    solid_setup.end_radius = fabsf(eye.z) > 1 ? solid->radius + copysignf(1, eye.z) * solid->widening : 0;
    return solid_setup;
}
