/* The point of a ray at nearness w is (eye * w + ray) / w. Putting that into the equation of an ovoid or a
 * cone gives c * w^2 + 2 * b * w + a = 0, where c is the same for all rays, so that no pixel needs a
 * division. */

#include "common/render/shapes.h"

/* Nearer than anything that is drawn. */
#define NO_FACE 1e9F

/* A point or a direction, which is on the surface where `offset` is as long as `radius`. */
typedef struct QuadricVector {
    Vec offset;
    float radius;
} QuadricVector;

/* `weight` is 1 for a point and 0 for a direction. */
static QuadricVector quadric_vector(const Solid *solid, Vec way, float weight) {
    if (solid->shape == SHAPE_OVOID) {
        return (QuadricVector){way, weight};
    }
    return (QuadricVector){{way.x, way.y, 0}, solid->radius * weight + solid->widening * way.z};
}

static float quadric_dot(QuadricVector a, QuadricVector b) {
    return vec_dot(a.offset, b.offset) - a.radius * b.radius;
}

/* The line from the eye along a ray. Its product with itself is b^2 - a * c, without the cancellation that
 * would ruin a small, far solid. */
typedef struct PluckerLine {
    Vec way, moment;
} PluckerLine;

static PluckerLine line_of(QuadricVector eye, QuadricVector ray) {
    return (PluckerLine){vec_sub(vec_scale(ray.offset, eye.radius), vec_scale(eye.offset, ray.radius)),
                         vec_cross(eye.offset, ray.offset)};
}

static float line_dot(PluckerLine a, PluckerLine b) {
    return vec_dot(a.way, b.way) - vec_dot(a.moment, b.moment);
}

static void measure_side(SolidSetup *setup, const Solid *solid) {
    QuadricVector eye = quadric_vector(solid, solid->eye, 1);
    QuadricVector ray = quadric_vector(solid, solid->ray, 0);
    QuadricVector ray_x = quadric_vector(solid, solid->ray_x, 0);
    QuadricVector ray_y = quadric_vector(solid, solid->ray_y, 0);
    float c = quadric_dot(eye, eye);
    float per_c = 1 / copysignf(most(fabsf(c), 1e-6F), c);
    setup->bulge = per_c;
    setup->middle = (Ramp){-quadric_dot(eye, ray) * per_c, -quadric_dot(eye, ray_x) * per_c,
                           -quadric_dot(eye, ray_y) * per_c};
    PluckerLine first = line_of(eye, ray);
    PluckerLine across = line_of(eye, ray_x);
    PluckerLine down = line_of(eye, ray_y);
    setup->spread = (Ramp){line_dot(first, first), 2 * line_dot(first, across), 2 * line_dot(first, down)};
    setup->xx = line_dot(across, across);
    setup->xy = 2 * line_dot(across, down);
    setup->yy = line_dot(down, down);
}

/* 0 if the eye is between the two faces. */
static float face_scale(float eye) {
    return fabsf(eye) > 1 ? 1 / (copysignf(1, eye) - eye) : 0;
}

SolidSetup solid_setup_of(const Solid *solid) {
    Vec eye = solid->eye;
    SolidSetup setup = {.face_scale.z = face_scale(eye.z)};
    if (solid->shape == SHAPE_BOX) {
        Vec scale = {face_scale(eye.x), face_scale(eye.y), setup.face_scale.z};
        /* From inside, nothing shows. */
        float lift = vec_dot(scale, scale) > 0 ? NO_FACE : 0;
        setup.face_scale = scale;
        setup.face_lift = (Vec){scale.x == 0 ? lift : 0, scale.y == 0 ? lift : 0, scale.z == 0 ? lift : 0};
        return setup;
    }
    measure_side(&setup, solid);
    setup.end_from = 0.99F - 4e-5F * fabsf(eye.z);
    setup.end_radius = fabsf(eye.z) > 1 ? solid->radius + copysignf(1, eye.z) * solid->widening : 0;
    return setup;
}
