#include "common/render/model_space.h"

#include "common/render/outline.h"

/* In pixels. Anything thinner would only flicker. */
#define LEAST_RADIUS 1

#define CLOSE_DEPTH 3.5F

#define EYE_CLEARANCE 0.09F

/* In a model's own units: how wide a skin is before it repeats, and how far in from an edge it is worn. */
#define SKIN_WIDTH 0.32F
#define HELD_SKIN_WIDTH 0.17F
#define WORN_WIDTH 0.011F

/* The floor takes this share of the light from what touches it, and none from this height up. */
#define CONTACT_SHADE 0.62F
#define CONTACT_HEIGHT 0.11F

/* How far colours are dulled toward grey, as the walls' are. */
#define FADING 0.2F

/* What glows this much would hide its skin. */
#define SMOOTH_GLOW 0.4F

ModelSpace space_at(Plan *plan, Position position, float heading) {
    ModelSpace space = {.plan = plan,
                        .lens = plan->view.lens,
                        .origin = view_point(&plan->view, position, 0),
                        .right = {1, 0, 0},
                        .up = {0, 1, 0},
                        .ahead = {0, 0, 1},
                        .scale = 1};
    return space_turned(space, heading - plan->view.heading);
}

static Vec direction(const ModelSpace *space, Vec way) {
    return vec_add(vec_scale(space->right, way.x),
                   vec_add(vec_scale(space->up, way.y), vec_scale(space->ahead, way.z)));
}

Vec space_point(const ModelSpace *space, Vec point) {
    return vec_add(space->origin, vec_scale(direction(space, point), space->scale));
}

ModelSpace space_moved(ModelSpace space, Vec by) {
    space.origin = space_point(&space, by);
    return space;
}

ModelSpace space_scaled(ModelSpace space, float factor) {
    space.scale *= factor;
    return space;
}

/* Swings `axis` toward `other`, and `other` along with it. */
static void swing(Vec *axis, Vec *other, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    Vec swung = vec_add(vec_scale(*axis, cosine), vec_scale(*other, sine));
    *other = vec_sub(vec_scale(*other, cosine), vec_scale(*axis, sine));
    *axis = swung;
}

ModelSpace space_turned(ModelSpace space, float angle) {
    swing(&space.ahead, &space.right, angle);
    return space;
}

ModelSpace space_tipped(ModelSpace space, float angle) {
    swing(&space.up, &space.ahead, angle);
    return space;
}

ModelSpace space_rolled(ModelSpace space, float angle) {
    swing(&space.up, &space.right, angle);
    return space;
}

ModelSpace space_facing_viewer(ModelSpace space) {
    space.up = VEC(0, 1, 0);
    space.ahead = vec_unit(VEC(-space.origin.x, 0, -space.origin.z - 1e-5F));
    space.right = vec_cross(space.up, space.ahead);
    return space;
}

bool space_is_seen(const ModelSpace *space, float radius) {
    Bounds bounds = outline_of_ovoid(&space->plan->view, &space->lens, space->origin, radius, 1e3F);
    return outline_trim(space->plan, &bounds, space->origin.z - radius);
}

bool space_is_close(const ModelSpace *space) {
    return space->origin.z < CLOSE_DEPTH;
}

static Vec along_axes(const Axes *axes, Vec way) {
    return (Vec){vec_dot(way, axes->x), vec_dot(way, axes->y), vec_dot(way, axes->z)};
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
    Vec aside = solid->held ? VEC(-1.3, 1.1, 0.55) : VEC(-0.4, 0.45, 0);
    solid->to_light = along_axes(axes, vec_unit(vec_add(to_eye, aside)));
    solid->to_rim = along_axes(axes, vec_unit(vec_sub(VEC(0.8, 0.6, 0), vec_scale(to_eye, 0.2F))));
}

/* Whether the eye is in the box around a solid, or all but. */
static bool touches_eye(const Solid *solid) {
    Vec margin = vec_scale(solid->normal_scale, EYE_CLEARANCE);
    return fabsf(solid->eye.x) < 1 + margin.x && fabsf(solid->eye.y) < 1 + margin.y &&
           fabsf(solid->eye.z) < 1 + margin.z;
}

/* The skin is measured along the solid's own axes, so that it moves with it. */
static void dress(Solid *solid, const ModelSpace *space, Vec reach, Paint paint) {
    Substance substance = space->petrify > 0.5F ? SUBSTANCE_STONE : paint.substance;
    if (substance == SUBSTANCE_PLAIN && (paint.glow >= SMOOTH_GLOW || solid->shape == SHAPE_PIT)) {
        solid->skin.texels = NULL;
        return;
    }
    const Lens *lens = &space->lens;
    float width = (space->held ? HELD_SKIN_WIDTH : SKIN_WIDTH) * space->scale;
    solid->skin = skin_level(substance, width * lens->focal / most(solid->centre.z, 1e-3F));
    solid->texels = vec_scale(reach, (float)solid->skin.size / width);
    solid->skin_shift =
        (float)solid->skin.size * (64 + fraction(3 * reach.x / width + chance(paint.colour, 0)));
    /* A thin part would be all edge. */
    Vec edges = vec_scale(reach, 1 / (WORN_WIDTH * space->scale));
    solid->edge_widths = VEC(most(edges.x, 2.5F), most(edges.y, 2.5F), most(edges.z, 2.5F));
    float per_height = space->held || solid->shape == SHAPE_PIT ? 0 : CONTACT_SHADE / CONTACT_HEIGHT;
    solid->floor_shade = (FloorShade){
        per_height > 0 ? 1 - CONTACT_SHADE + per_height * space->plan->view.eye_height : 1,
        per_height * (lens->horizon - (float)solid->bounds.top) / lens->focal, -per_height / lens->focal};
}

/* Returns NULL if it cannot be seen. `widening` is for cones. */
static Solid *add_solid(const ModelSpace *space, Shape shape, Vec centre, const Axes *axes, float widening,
                        Paint paint) {
    Plan *plan = space->plan;
    Axes loose;
    if (space->breakup) {
        loose = *axes;
        breakup_move_part(space->breakup, plan, &centre, &loose);
        axes = &loose;
        paint.glow *= most(1 - space->breakup->age / 2, 0);
    }
    Vec reach = axes->reach;
    float radius = shape == SHAPE_OVOID ? most(reach.x, most(reach.y, reach.z)) : vec_length(reach);
    if (plan->solid_count == SOLIDS_MAX || !(least(reach.x, least(reach.y, reach.z)) > 1e-6F) ||
        radius * space->lens.focal < LEAST_RADIUS * centre.z) {
        return NULL;
    }
    Solid *solid = &plan->solids[plan->solid_count];
    solid->shape = shape;
    solid->held = space->held;
    solid->centre = centre;
    solid->radius = 1 - fabsf(widening);
    solid->widening = widening;
    if (!outline_solid(solid, &plan->view, &space->lens, axes)) {
        solid->bounds = outline_of_ovoid(&space->plan->view, &space->lens, centre, radius, radius);
    }
    if (!outline_trim(plan, &solid->bounds, solid->nearest)) {
        return NULL;
    }
    aim_rays(solid, &space->lens, axes);
    if (!space->held && shape != SHAPE_PIT && touches_eye(solid)) {
        return NULL;
    }
    /* A slight glow only lifts a colour out of the shadows, and would give it away in the dark. */
    paint.glow = plan->darkness.is_dark && paint.glow <= 0.1F ? 0 : paint.glow;
    solid->setup = solid_setup_of(solid);
    Vec colour = rgb(paint.colour);
    float grey = 0.4F + 0.3F * colour.y;
    float lightness = vec_dot(colour, VEC(0.3, 0.55, 0.15));
    Vec faded = vec_mix(colour, VEC(lightness, lightness, lightness), FADING);
    solid->colour = vec_mix(faded, VEC(grey, grey, grey), space->petrify);
    solid->glow = vec_add(vec_scale(colour, paint.glow * (1 - space->petrify)),
                          vec_scale(VEC(0.7, 0.6, 0.5), space->flash));
    solid->gloss = paint.gloss * (1 - space->petrify);
    solid->stripes = paint.stripes;
    solid->holes = (uint8_t)(space->sheer * 16);
    dress(solid, space, reach, paint);
    solid->striped = vec_dot(paint.stripes, paint.stripes) > 0;
    band_list_add(plan->band_solids, &plan->view, plan->solid_count++, solid->bounds);
    return solid;
}

/* Grain runs along z, so that is made the longest axis of what has one. */
static void add_aligned(const ModelSpace *space, Shape shape, Vec centre, Vec reach, Paint paint) {
    Axes axes = {space->right, space->up, space->ahead, vec_scale(reach, space->scale)};
    bool hangs = paint.substance == SUBSTANCE_CLOTH || paint.substance == SUBSTANCE_FUR ||
                 paint.substance == SUBSTANCE_SHADOW;
    bool has_grain = paint.substance == SUBSTANCE_WOOD || paint.substance == SUBSTANCE_BONE;
    int turns = has_grain && reach.x > most(reach.y, reach.z) ? 1
                : hangs || (has_grain && reach.y > reach.z)   ? 2
                                                              : 0;
    for (int i = 0; i < turns; i++) {
        axes = (Axes){axes.y, axes.z, axes.x, {axes.reach.y, axes.reach.z, axes.reach.x}};
        paint.stripes = (Vec){paint.stripes.y, paint.stripes.z, paint.stripes.x};
    }
    add_solid(space, shape, space_point(space, centre), &axes, 0, paint);
}

/* With z running from one point to the other. As a limb swings, x keeps to the model's right, or its skin
 * would jump. */
static Axes axes_between(const ModelSpace *space, Vec from, Vec to, float radius) {
    Vec way = direction(space, vec_sub(to, from));
    Vec z = vec_unit(way);
    Vec across = fabsf(vec_dot(z, space->right)) < 0.98F ? space->right : space->ahead;
    Vec y = vec_unit(vec_cross(z, across));
    return (Axes){vec_cross(y, z), y, z, vec_scale(VEC(radius, radius, vec_length(way) / 2), space->scale)};
}

void add_ovoid(const ModelSpace *space, Vec centre, Vec radii, Paint paint) {
    add_aligned(space, SHAPE_OVOID, centre, radii, paint);
}

void add_ball(const ModelSpace *space, Vec centre, float radius, Paint paint) {
    add_ovoid(space, centre, VEC(radius, radius, radius), paint);
}

void add_box(const ModelSpace *space, Vec centre, Vec half_sides, Paint paint) {
    add_aligned(space, SHAPE_BOX, centre, half_sides, paint);
}

void add_cone(const ModelSpace *space, Vec from, Vec to, float from_radius, float to_radius, Paint paint) {
    float widest = most(from_radius, to_radius);
    Axes axes = axes_between(space, from, to, widest);
    add_solid(space, SHAPE_CONE, space_point(space, vec_mix(from, to, 0.5F)), &axes,
              (to_radius - from_radius) / widest / 2, paint);
}

void add_spindle(const ModelSpace *space, Vec from, Vec to, float radius, Paint paint) {
    Axes axes = axes_between(space, from, to, radius);
    axes.reach.z += radius * space->scale * 0.9F;
    add_solid(space, SHAPE_OVOID, space_point(space, vec_mix(from, to, 0.5F)), &axes, 0, paint);
}

void add_pit(const ModelSpace *space, Vec mouth, Vec bottom, float radius, Paint paint, uint32_t abyss) {
    Axes axes = axes_between(space, mouth, bottom, radius);
    Solid *pit =
        add_solid(space, SHAPE_PIT, space_point(space, vec_mix(mouth, bottom, 0.5F)), &axes, 0, paint);
    if (pit) {
        pit->glow = vec_scale(rgb(abyss), paint.glow);
    }
}

void add_glow(const ModelSpace *space, Vec centre, float width, float height, Mist mist) {
    Plan *plan = space->plan;
    centre = space_point(space, centre);
    width *= space->scale;
    height *= space->scale;
    if (plan->glow_count == GLOWS_MAX || space->breakup || !(least(width, height) > 1e-5F)) {
        return;
    }
    Bounds bounds =
        outline_of_ovoid(&space->plan->view, &space->lens, centre, width * (1 + mist.waver), height);
    if (outline_trim(plan, &bounds, centre.z - width)) {
        float clear = ease(VIEW_CELLS, VIEW_CELLS * 0.55F, vec_length(centre));
        band_list_add(plan->band_glows, &plan->view, plan->glow_count, bounds);
        plan->glows[plan->glow_count++] = (Glow){bounds,
                                                 space->lens,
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

/* How much of a small light the walls leave in sight, from 0 to 1. */
static float share_in_sight(const ModelSpace *space, Vec light, float radius) {
    const Plan *plan = space->plan;
    float share = 0;
    for (int i = -2; i <= 2; i++) {
        float x = space->lens.centre_x + (light.x + radius * (float)i / 2) / light.z * space->lens.focal;
        int column = (int)bound(x, 0, (float)plan->view.width - 1);
        share += plan->strips[column / TILE].depth[column % TILE] > light.z ? 0.2F : 0;
    }
    return share;
}

void add_halo(const ModelSpace *space, Vec centre, float radius, Vec colour) {
    Vec light = space_point(space, centre);
    /* Seen from too near, a halo would only fog the picture. */
    float strength = ease(1.5F, 4, light.z / (radius * space->scale));
    /* It is flat, so it would stick out of a slanting wall that hides its source. */
    strength *= strength > 0 ? share_in_sight(space, light, least(radius * space->scale, 0.03F)) : 0;
    if (strength > 0) {
        add_glow(space, centre, radius, radius,
                 (Mist){.core = vec_scale(colour, strength / 2), .flat = true});
    }
}

void add_shadow(const ModelSpace *space, float radius) {
    add_glow(space, VEC(0, 0, 0), radius, radius * 0.03F, (Mist){.opacity = 0.8F, .density = 2.1F});
}

void add_flame(const ModelSpace *space, Vec base, float size, float phase) {
    float seconds = space->plan->view.seconds;
    ModelSpace fire = space_facing_viewer(space_scaled(space_moved(*space, base), size));
    float leap = 1 + 0.1F * wave(seconds * 3.7F + phase) + 0.07F * wave(seconds * 6.1F + phase * 3);
    /* From inside, a flame would hide everything. */
    fire.scale *= fire.held ? 1 : ease(1, 2.6F, hypotf(fire.origin.x, fire.origin.z) / fire.scale);
    add_halo(&fire, VEC(0, 0.8, 0), 2.4F, VEC(0.6, 0.27, 0.06));
    Mist outer = {VEC(0.8, 0.2, 0.02),
                  VEC(0.3, 0.42, 0.04),
                  0.6F,
                  1,
                  false,
                  0.7F,
                  0.85F,
                  seconds * 2.3F + phase,
                  false};
    add_glow(&fire, VEC(0, 1.1F * leap, 0), 0.78F, 1.45F * leap, outer);
    Mist heart = {
        VEC(0.4, 0.3, 0.06), VEC(0.4, 0.4, 0.55), 0.2F, 1, false, 0.5F, 0.8F, seconds * 2.9F + phase, false};
    add_glow(&fire, VEC(0, 0.65, 0.1), 0.5F, 0.85F * leap, heart);
}

static void place_lamp(const ModelSpace *space, Vec point, Lamp lamp) {
    Plan *plan = space->plan;
    ModelSpace there = space_moved(*space, point);
    if (!space->held && !space->breakup && space_is_seen(&there, lamp.reach)) {
        Vec place = cell_grid_point(&plan->grid, &plan->view, there.origin);
        lamp.x = place.x;
        lamp.y = place.y;
        light_map_add(&plan->lights, &plan->grid, lamp);
    }
}

void add_lamp(const ModelSpace *space, Vec point, float reach, Vec colour) {
    float share = space->plan->darkness.is_dark ? 0.6F : 1;
    place_lamp(space, point, (Lamp){.reach = reach * share, .colour = vec_scale(colour, share)});
}

void add_light(const ModelSpace *space, const SceneThing *thing, Vec colour) {
    const Plan *plan = space->plan;
    float reach = fixed_cells(look_light(thing->look));
    if (reach > 0) {
        float phase = plan->view.seconds * 1.3F + chance(thing->id, 0);
        float flicker = plan->no_flashes ? 1 : 1 + 0.05F * wave(phase) + 0.03F * wave(phase * 3);
        /* It must be out by the time that the scene drops the thing. */
        float near = ease(VIEW_CELLS, VIEW_CELLS - 2, vec_length(space->origin));
        colour = vec_scale(colour, (0.75F + 0.11F * reach) * flicker * near);
        /* A mate's torch is redder than the viewer's, so it takes the air's colour twice. Fires stay warm. */
        if (thing_is(thing->look.kind, CATEGORY_PLAYER)) {
            Vec air = theme_air(plan->grid.stratum);
            colour = vec_mul(colour, vec_mul(air, air));
        }
        place_lamp(space, VEC(0, 0, 0), (Lamp){.reach = reach, .colour = colour, .carries = true});
    }
}

void add_glint(const ModelSpace *space, Vec point, float size, Vec colour) {
    const Plan *plan = space->plan;
    float distance = vec_length(space_point(space, point));
    float twinkle = plan->no_flashes ? 1 : 0.8F + 0.2F * wave(plan->view.seconds * 0.7F + size * 40);
    /* Brighter with distance, to make up for the haze that glows fade into. */
    colour = vec_scale(colour, twinkle * ease(1, 3.5F, distance) * (1 + distance * 0.08F));
    add_halo(space, point, size * (0.5F + 0.22F * distance), colour);
}
