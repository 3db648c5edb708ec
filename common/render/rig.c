#include "common/render/rig.h"

/* In pixels. Anything thinner would only flicker. */
#define LEAST_RADIUS 1

#define CLOSE_DEPTH 3.5F

Rig rig_at(Plan *plan, Position position, float heading) {
    Rig rig = {.plan = plan,
               .lens = plan->view.lens,
               .origin = view_point(&plan->view, position, 0),
               .right = {1, 0, 0},
               .up = {0, 1, 0},
               .ahead = {0, 0, 1},
               .scale = 1};
    return rig_turned(rig, heading - plan->view.heading);
}

static Vec direction(const Rig *rig, Vec way) {
    return vec_add(vec_scale(rig->right, way.x),
                   vec_add(vec_scale(rig->up, way.y), vec_scale(rig->ahead, way.z)));
}

Vec rig_point(const Rig *rig, Vec point) {
    return vec_add(rig->origin, vec_scale(direction(rig, point), rig->scale));
}

Rig rig_moved(Rig rig, Vec by) {
    rig.origin = rig_point(&rig, by);
    return rig;
}

Rig rig_scaled(Rig rig, float factor) {
    rig.scale *= factor;
    return rig;
}

/* Swings `axis` toward `other`, and `other` along with it. */
static void swing(Vec *axis, Vec *other, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    Vec swung = vec_add(vec_scale(*axis, cosine), vec_scale(*other, sine));
    *other = vec_sub(vec_scale(*other, cosine), vec_scale(*axis, sine));
    *axis = swung;
}

Rig rig_turned(Rig rig, float angle) {
    swing(&rig.ahead, &rig.right, angle);
    return rig;
}

Rig rig_tipped(Rig rig, float angle) {
    swing(&rig.up, &rig.ahead, angle);
    return rig;
}

Rig rig_rolled(Rig rig, float angle) {
    swing(&rig.up, &rig.right, angle);
    return rig;
}

Rig rig_facing_viewer(Rig rig) {
    rig.up = VEC(0, 1, 0);
    rig.ahead = vec_unit(VEC(-rig.origin.x, 0, -rig.origin.z - 1e-5F));
    rig.right = vec_cross(rig.up, rig.ahead);
    return rig;
}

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

/* Of an upright ovoid. */
static Bounds bounds_around(const Rig *rig, Vec centre, float width, float height) {
    const Lens *lens = &rig->lens;
    float squash = height / width;
    Span x = slopes_of_circle(centre.x, centre.z, width);
    Span y = slopes_of_circle(centre.y / squash, centre.z, width);
    return clipped(
        (Bounds){0, 0, rig->plan->view.width, rig->plan->view.height},
        (Span){lens->centre_x + x.low * lens->focal, lens->centre_x + x.high * lens->focal},
        (Span){lens->horizon - y.high * squash * lens->focal, lens->horizon - y.low * squash * lens->focal});
}

/* Drops the strips at each side whose walls are all nearer than `nearest`. Returns whether anything is left.
 */
static bool trim_to_walls(const Plan *plan, Bounds *bounds, float nearest) {
    while (bounds->left < bounds->right && plan->strips[bounds->left / TILE].deepest < nearest) {
        bounds->left = (bounds->left / TILE + 1) * TILE;
    }
    while (bounds->left < bounds->right && plan->strips[(bounds->right - 1) / TILE].deepest < nearest) {
        bounds->right = (bounds->right - 1) / TILE * TILE;
    }
    return bounds->left < bounds->right && bounds->top < bounds->bottom;
}

bool rig_is_seen(const Rig *rig, float radius) {
    Bounds bounds = bounds_around(rig, rig->origin, radius, 1e3F);
    return trim_to_walls(rig->plan, &bounds, rig->origin.z - radius);
}

bool rig_is_close(const Rig *rig) {
    return rig->origin.z < CLOSE_DEPTH;
}

/* A solid's axes in view space, each one long, and how far it reaches along them. */
typedef struct Axes {
    Vec x, y, z;
    Vec reach;
} Axes;

static Vec along_axes(const Axes *axes, Vec way) {
    return (Vec){vec_dot(way, axes->x), vec_dot(way, axes->y), vec_dot(way, axes->z)};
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

/* Leaves the bounds as the whole frame, and returns false, if the solid reaches behind the eye. */
static bool find_outline(Solid *solid, const Rig *rig, const Axes *axes) {
    const Lens *lens = &rig->lens;
    Blob blobs[4];
    int count = blobs_of(solid, axes, blobs);
    solid->nearest = VIEW_CELLS;
    for (int i = 0; i < count; i++) {
        solid->nearest = least(solid->nearest, blobs[i].centre.z - depth_radius(&blobs[i]));
    }
    solid->bounds = (Bounds){0, 0, rig->plan->view.width, rig->plan->view.height};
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

static void aim_rays(Solid *solid, const Lens *lens, const Axes *axes) {
    Vec shrink = {1 / axes->reach.x, 1 / axes->reach.y, 1 / axes->reach.z};
    float pixel = 1 / lens->focal;
    Vec ray = {((float)solid->bounds.left + 0.5F - lens->centre_x) * pixel,
               (lens->horizon - (float)solid->bounds.top - 0.5F) * pixel, 1};
    solid->eye = vec_mul(along_axes(axes, vec_scale(solid->centre, -1)), shrink);
    solid->ray = vec_mul(along_axes(axes, ray), shrink);
    solid->ray_x = vec_mul(along_axes(axes, VEC(pixel, 0, 0)), shrink);
    solid->ray_y = vec_mul(along_axes(axes, VEC(0, -pixel, 0)), shrink);
    solid->normal_scale = shrink;
    /* A torch exactly at the eye would flatten every form, so it is held up and to the left. */
    Vec to_eye = vec_unit(vec_scale(solid->centre, -1));
    Vec aside = solid->held ? VEC(-1.4, 1.2, 0.9) : VEC(-0.4, 0.45, 0);
    solid->to_light = along_axes(axes, vec_unit(vec_add(to_eye, aside)));
    solid->to_rim = along_axes(axes, vec_unit(vec_sub(VEC(0.8, 0.6, 0), vec_scale(to_eye, 0.2F))));
}

/* Returns NULL if it cannot be seen. `widening` is for cones. */
static Solid *add_solid(const Rig *rig, Shape shape, Vec centre, const Axes *axes, float widening,
                        Paint paint) {
    Plan *plan = rig->plan;
    Vec reach = axes->reach;
    float radius = shape == SHAPE_OVOID ? most(reach.x, most(reach.y, reach.z)) : vec_length(reach);
    if (plan->solid_count == SOLIDS_MAX || !(least(reach.x, least(reach.y, reach.z)) > 1e-6F) ||
        radius * rig->lens.focal < LEAST_RADIUS * centre.z) {
        return NULL;
    }
    Solid *solid = &plan->solids[plan->solid_count];
    solid->shape = shape;
    solid->held = rig->held;
    solid->centre = centre;
    solid->radius = 1 - fabsf(widening);
    solid->widening = widening;
    if (!find_outline(solid, rig, axes)) {
        solid->bounds = bounds_around(rig, centre, radius, radius);
    }
    if (!trim_to_walls(plan, &solid->bounds, solid->nearest)) {
        return NULL;
    }
    aim_rays(solid, &rig->lens, axes);
    Vec colour = rgb(paint.colour);
    float grey = 0.4F + 0.3F * colour.y;
    solid->colour = vec_mix(colour, VEC(grey, grey, grey), rig->petrify);
    solid->glow = vec_add(vec_scale(colour, paint.glow * (1 - rig->petrify)),
                          vec_scale(VEC(0.7, 0.6, 0.5), rig->flash));
    solid->gloss = paint.gloss * (1 - rig->petrify);
    solid->stripes = paint.stripes;

    solid->striped = vec_dot(paint.stripes, paint.stripes) > 0;
    int first_band = solid->bounds.top / TILE;
    plan->solid_bands[plan->solid_count].first = (int16_t)first_band;
    plan->solid_bands[plan->solid_count].count =
        (int16_t)((solid->bounds.bottom - 1) / TILE + 1 - first_band);
    plan->solid_count++;
    return solid;
}

static Axes own_axes(const Rig *rig, Vec reach) {
    return (Axes){rig->right, rig->up, rig->ahead, vec_scale(reach, rig->scale)};
}

/* With z running from one point to the other. */
static Axes axes_between(const Rig *rig, Vec from, Vec to, float radius) {
    Vec way = direction(rig, vec_sub(to, from));
    Vec z = vec_unit(way);
    Vec x = vec_unit(vec_cross(fabsf(vec_dot(z, rig->up)) < 0.8F ? rig->up : rig->ahead, z));
    return (Axes){x, vec_cross(z, x), z, vec_scale(VEC(radius, radius, vec_length(way) / 2), rig->scale)};
}

void rig_ovoid(const Rig *rig, Vec centre, Vec radii, Paint paint) {
    Axes axes = own_axes(rig, radii);
    add_solid(rig, SHAPE_OVOID, rig_point(rig, centre), &axes, 0, paint);
}

void rig_ball(const Rig *rig, Vec centre, float radius, Paint paint) {
    rig_ovoid(rig, centre, VEC(radius, radius, radius), paint);
}

void rig_box(const Rig *rig, Vec centre, Vec half_sides, Paint paint) {
    Axes axes = own_axes(rig, half_sides);
    add_solid(rig, SHAPE_BOX, rig_point(rig, centre), &axes, 0, paint);
}

void rig_cone(const Rig *rig, Vec from, Vec to, float from_radius, float to_radius, Paint paint) {
    float widest = most(from_radius, to_radius);
    Axes axes = axes_between(rig, from, to, widest);
    add_solid(rig, SHAPE_CONE, rig_point(rig, vec_mix(from, to, 0.5F)), &axes,
              (to_radius - from_radius) / widest / 2, paint);
}

void rig_spindle(const Rig *rig, Vec from, Vec to, float radius, Paint paint) {
    Axes axes = axes_between(rig, from, to, radius);
    axes.reach.z += radius * rig->scale * 0.9F;
    add_solid(rig, SHAPE_OVOID, rig_point(rig, vec_mix(from, to, 0.5F)), &axes, 0, paint);
}

void rig_pit(const Rig *rig, Vec mouth, Vec bottom, float radius, Paint paint, uint32_t abyss) {
    Axes axes = axes_between(rig, mouth, bottom, radius);
    Solid *pit = add_solid(rig, SHAPE_PIT, rig_point(rig, vec_mix(mouth, bottom, 0.5F)), &axes, 0, paint);
    if (pit) {
        pit->glow = vec_scale(rgb(abyss), paint.glow);
    }
}

void rig_glow(const Rig *rig, Vec centre, float width, float height, Mist mist) {
    Plan *plan = rig->plan;
    centre = rig_point(rig, centre);
    width *= rig->scale;
    height *= rig->scale;
    if (plan->glow_count == GLOWS_MAX || !(least(width, height) > 1e-5F)) {
        return;
    }
    Bounds bounds = bounds_around(rig, centre, width * (1 + mist.waver), height);
    if (trim_to_walls(plan, &bounds, centre.z - width)) {
        float clear = ease(VIEW_CELLS, VIEW_CELLS * 0.55F, vec_length(centre));
        plan->glows[plan->glow_count++] = (Glow){bounds,
                                                 rig->lens,
                                                 centre,
                                                 width,
                                                 height,
                                                 vec_scale(mist.rim, clear),
                                                 vec_scale(mist.core, clear),
                                                 mist.opacity * clear,
                                                 mist.density,
                                                 mist.flat,
                                                 mist.soft,
                                                 mist.waver,
                                                 mist.taper,
                                                 mist.phase};
    }
}

void rig_halo(const Rig *rig, Vec centre, float radius, Vec colour) {
    /* Seen from too near, a halo would only fog the picture. */
    float away = ease(1.5F, 4, rig_point(rig, centre).z / (radius * rig->scale));
    if (away > 0) {
        rig_glow(rig, centre, radius, radius, (Mist){.core = vec_scale(colour, away / 2), .flat = true});
    }
}

void rig_shadow(const Rig *rig, float radius) {
    rig_glow(rig, VEC(0, 0, 0), radius, 0.02F, (Mist){.opacity = 0.8F, .density = 2.1F});
}

void rig_flame(const Rig *rig, Vec base, float size, float phase) {
    float seconds = rig->plan->view.seconds;
    Rig fire = rig_facing_viewer(rig_scaled(rig_moved(*rig, base), size));
    float leap = 1 + 0.1F * wave(seconds * 3.7F + phase) + 0.07F * wave(seconds * 6.1F + phase * 3);
    rig_halo(&fire, VEC(0, 0.8, 0), 2.4F, VEC(0.6, 0.27, 0.06));
    Mist outer = {VEC(0.8, 0.2, 0.02),
                  VEC(0.3, 0.42, 0.04),
                  0.6F,
                  1,
                  false,
                  0.7F,
                  0.85F,
                  seconds * 2.3F + phase,
                  false};
    rig_glow(&fire, VEC(0, 1.1F * leap, 0), 0.78F, 1.45F * leap, outer);
    Mist heart = {
        VEC(0.4, 0.3, 0.06), VEC(0.4, 0.4, 0.55), 0.2F, 1, false, 0.5F, 0.8F, seconds * 2.9F + phase, false};
    rig_glow(&fire, VEC(0, 0.65, 0.1), 0.5F, 0.85F * leap, heart);
}

void rig_lamp(const Rig *rig, Vec point, float reach, Vec colour) {
    Plan *plan = rig->plan;
    Rig lamp = rig_moved(*rig, point);
    if (rig_is_seen(&lamp, reach)) {
        Vec place = grid_point(&plan->grid, &plan->view, lamp.origin);
        light_map_add(&plan->lights, &plan->grid, place.x, place.y, reach, colour);
    }
}
