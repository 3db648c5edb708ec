#include "common/render/breakup.h"

#include "common/render/ballistics.h"

static Vec rotated(Vec way, Vec axis, float angle) {
    float cosine = cosf(angle);
    return vec_add(vec_add(vec_scale(way, cosine), vec_scale(vec_cross(axis, way), sinf(angle))),
                   vec_scale(axis, vec_dot(axis, way) * (1 - cosine)));
}

void axes_rotate(Axes *axes, Vec axis, float angle) {
    axes->x = rotated(axes->x, axis, angle);
    axes->y = rotated(axes->y, axis, angle);
    axes->z = vec_cross(axes->x, axes->y);
}

/* From -1 to 1. It follows smoothly from a part's place in the body, so rounding never changes it. */
static float scatter_of(Vec home, float salt) {
    return wave(home.x * (17 + salt * 5) + home.y * (23 - salt * 7) + home.z * (11 + salt * 3) +
                salt * 0.37F);
}

/* Turns a part, by a share of the way, to lie on its broadest side. */
static void lay_flat(Axes *axes, float share) {
    Vec reach = axes->reach;
    Vec thinnest = reach.x <= least(reach.y, reach.z) ? axes->x : reach.y <= reach.z ? axes->y : axes->z;
    /* The small margin keeps an upright part from falling one way in one frame, and the other way in the
     * next. */
    thinnest = thinnest.y < -0.01F ? vec_scale(thinnest, -1) : thinnest;
    if (thinnest.y < 0.999F) {
        axes_rotate(axes, vec_unit(vec_cross(thinnest, VEC(0, 1, 0))), acosf(thinnest.y) * share);
    }
}

void breakup_move_part(const Breakup *breakup, const Plan *plan, Vec *centre, Axes *axes) {
    Vec offset = vec_sub(*centre, breakup->origin);
    Vec home = {vec_dot(offset, breakup->right), offset.y, vec_dot(offset, breakup->ahead)};
    Vec astray = vec_add(vec_scale(breakup->right, scatter_of(home, 0)),
                         vec_scale(breakup->ahead, scatter_of(home, 1)));
    if (breakup->dissolves) {
        /* It goes from the top down. */
        float gone = ease(0, DISSOLVING_SECONDS * (1 - 0.6F * least(home.y, 1)), breakup->age);
        Vec drift =
            vec_add(vec_add(vec_scale(astray, 0.16F), vec_scale(breakup->push, 0.15F)), VEC(0, 0.22, 0));
        *centre = vec_add(*centre, vec_scale(drift, sqrtf(gone)));
        axes->reach = vec_scale(axes->reach, 1 - gone);
        return;
    }
    Vec reach = axes->reach;
    /* A part that is left whole would be as bulky as the body was. */
    float thickness = least(reach.x, least(reach.y, reach.z));
    float kept = mix(1, 1 / (1 + thickness * 7), ease(0, 0.25F, breakup->age)) * (1 - breakup->decay);
    Vec velocity =
        vec_add(vec_add(vec_scale(astray, 0.34F), vec_scale(breakup->push, 0.15F + 0.55F * least(home.y, 1))),
                VEC(offset.x, 0.45F + 0.4F * scatter_of(home, 2), offset.z));
    Tossed tossed = ballistics_follow(
        plan, (Toss){*centre, velocity, thickness * kept * 0.8F, breakup->bounce * 0.7F}, breakup->age);
    *centre = tossed.place;
    axes->reach = vec_scale(reach, kept);
    lay_flat(axes, tossed.fallen);
    axes_rotate(axes, VEC(0, 1, 0), 5 * scatter_of(home, 3) * tossed.travel);
}
