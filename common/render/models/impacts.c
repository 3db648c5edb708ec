/* The flash, sparks, dust and debris where something is struck. */
#include "common/render/ballistics.h"
#include "common/render/effect_looks.h"
#include "common/render/models.h"

#define FLASH_SECONDS 0.22F
#define FIRE_SECONDS 0.65F
#define FIRE_TONGUES 5
#define SPARK_SECONDS 0.6F
#define DUST_SECONDS 0.8F
#define MOTE_SECONDS 1.2F

#define SMOKE 0x282018

/* Further off, a chip is under a pixel wide. */
#define CHIPS_DEPTH 7

/* One impact's debris. Its space is the view's own, so that points need no converting. */
typedef struct Spray {
    ModelSpace space;
    const SceneImpact *impact;
    Vec from, way;
} Spray;

/* From 0 to 1, for one property of one piece. */
static float luck(const Spray *spray, int piece, int property) {
    return chance(spray->impact->seed, (uint64_t)piece * 8 + (uint64_t)property);
}

static Vec velocity_of(const Spray *spray, int piece, float speed) {
    float bearing = luck(spray, piece, 0) - spray->space.plan->view.heading / TURN_RADIANS;
    float out = 0.3F + 0.6F * luck(spray, piece, 1);
    Vec astray = {wave(bearing) * out, luck(spray, piece, 2) * 1.3F - 0.2F, wave(bearing + 0.25F) * out};
    return vec_scale(vec_add(vec_scale(spray->way, 0.6F), astray),
                     speed * (0.45F + 0.55F * luck(spray, piece, 3)));
}

static void sparks(const Spray *spray, int count, uint32_t colour, float speed) {
    float age = spray->impact->age;
    for (int piece = 0; piece < count; piece++) {
        float left = 1 - age / (SPARK_SECONDS * (0.4F + 0.6F * luck(spray, piece, 4)));
        if (left > 0) {
            Toss toss = {spray->from, velocity_of(spray, piece, speed), 0.004F, 0.45F};
            add_spindle(&spray->space, ballistics_follow(spray->space.plan, toss, age).place,
                        ballistics_follow(spray->space.plan, toss, age + 0.03F).place,
                        0.001F + 0.0025F * left, (Paint){.colour = colour, .glow = 0.6F + 1.3F * left});
        }
    }
}

static void chip(const Spray *spray, int piece, Substance substance, float speed) {
    const SceneImpact *impact = spray->impact;
    const SubstanceLook *look = &substance_looks[substance];
    Paint paint = paint_of(substance, look->colour);
    float size = (0.005F + 0.008F * luck(spray, piece, 4)) * sqrtf(impact->size);
    Vec velocity = velocity_of(spray, piece, speed);
    if (look->shape == DEBRIS_MOTE) {
        float gone = least(impact->age / MOTE_SECONDS, 1);
        Vec place =
            vec_add(vec_add(spray->from, vec_scale(velocity, 0.25F * sqrtf(gone))), VEC(0, 0.2F * gone, 0));
        add_ball(&spray->space, place, size * (1 - gone), paint_shining(look->colour));
        return;
    }
    size *= ease(IMPACT_SECONDS, IMPACT_SECONDS * 0.7F, impact->age);
    Toss toss = {spray->from, velocity, size * 0.5F, look->bounce};
    Tossed tossed = ballistics_follow(spray->space.plan, toss, impact->age);
    ModelSpace there = space_moved(spray->space, tossed.place);
    if (look->shape == DEBRIS_DROP) {
        paint.gloss = 0.3F;
        if (tossed.fallen < 1) {
            add_spindle(&spray->space, tossed.place,
                        ballistics_follow(there.plan, toss, impact->age + 0.015F).place, size * 0.36F, paint);
        } else {
            add_ovoid(&there, VEC(0, -size * 0.5F, 0), VEC(size, size * 0.2F, size), paint);
        }
        return;
    }
    there = space_turned(there, 6 * luck(spray, piece, 5) + 7 * tossed.travel - there.plan->view.heading);
    there = space_tipped(there, 9 * (1 - tossed.fallen) + 0.4F * luck(spray, piece, 6));
    add_box(&there, VEC(0, 0, 0),
            vec_scale(look->shape == DEBRIS_CHIP ? VEC(0.8, 0.45, 1) : VEC(0.35, 0.3, 2), size), paint);
}

static void dust(const Spray *spray, float radius, uint32_t colour) {
    float spent = spray->impact->age / DUST_SECONDS;
    if (radius > 0 && spent < 1) {
        float grown = radius * (0.35F + 0.85F * sqrtf(spent));
        /* From inside, it would hide everything. */
        float thickness = 0.55F * (1 - spent) * (1 - spent) * ease(1.5F, 4, spray->from.z / grown);
        Vec centre =
            vec_add(vec_add(spray->from, vec_scale(spray->way, grown * 0.6F)), VEC(0, 0.05F * spent, 0));
        add_glow(&spray->space, centre, grown, grown,
                 (Mist){.rim = vec_scale(rgb(colour), 0.8F * thickness),
                        .opacity = thickness,
                        .density = 1.1F,
                        .soft = true});
    }
}

/* Tongues of flame that roll outward and up, and burn out one after another. */
static void fireball(const Spray *spray, float radius) {
    for (int tongue = 0; tongue < FIRE_TONGUES && radius > 0; tongue++) {
        float spent = spray->impact->age / (FIRE_SECONDS * (0.6F + 0.4F * luck(spray, tongue, 7)));
        if (spent >= 1) {
            continue;
        }
        float grown = radius * (0.35F + 0.4F * sqrtf(spent));
        float heat = (1 - spent * spent) * ease(1.2F, 3, spray->from.z / radius) *
                     (spray->space.plan->no_flashes ? 0.35F : 1);
        Vec rolled = vec_scale(velocity_of(spray, tongue, 1.3F * radius), sqrtf(spent));
        add_glow(&spray->space, vec_add(vec_add(spray->from, rolled), VEC(0, 0.4F * radius * spent, 0)),
                 grown, grown * 1.25F,
                 (Mist){.rim = vec_scale(VEC(0.9, 0.2, 0.01), heat * (1 - 0.6F * spent)),
                        .core = vec_scale(VEC(0.3, 0.55, 0.12), heat * (1 - spent)),
                        .opacity = 0.7F * heat,
                        .density = 1.02F,
                        .soft = true,
                        .waver = 0.45F,
                        .taper = 0.4F,
                        .phase = spent + luck(spray, tongue, 6)});
    }
}

void model_impact(Plan *plan, const SceneImpact *impact) {
    const ImpactLook *look = &impact_looks[impact->impact];
    float bearing = impact->heading - plan->view.heading;
    float level = 1 - fabsf(impact->rise);
    Spray spray = {.space = space_at(plan, plan->view.position, plan->view.heading),
                   .impact = impact,
                   .way = {sinf(bearing) * level, impact->rise, cosf(bearing) * level}};
    spray.space.origin = VEC(0, 0, 0);
    spray.from =
        vec_add(view_point(&plan->view, impact->position, impact->height), vec_scale(spray.way, 0.03F));
    bool is_alight = substance_looks[impact->struck].is_hard || look->hot_seconds > 1;
    float flash = is_alight && !plan->no_flashes ? most(1 - impact->age / FLASH_SECONDS, 0) : 0;
    flash *= look->flash_radius > 0 ? flash : 0;
    if (flash > 0) {
        add_lamp(&spray.space, vec_add(spray.from, vec_scale(spray.way, 0.08F)),
                 0.4F + 7 * look->flash_radius, vec_scale(rgb(look->glow), 0.8F * flash));
    }
    ModelSpace there = space_moved(spray.space, spray.from);
    if (!space_is_seen(&there, 0.8F)) {
        return;
    }
    /* What splashes brings its own debris. */
    Substance debris = look->stamp == STAMP_SPLASH ? SUBSTANCE_FUNGUS : impact->struck;
    float speed = 0.85F + 2.2F * look->fire_radius;
    dust(&spray, look->dust_radius * impact->size,
         look->fire_radius > 0 ? SMOKE : substance_looks[debris].colour);
    fireball(&spray, look->fire_radius * impact->size);
    if (flash > 0) {
        add_halo(&there, vec_scale(spray.way, 0.03F), look->flash_radius * (0.4F + 0.6F * flash),
                 vec_scale(rgb(look->glow), 1.8F * flash));
    }
    sparks(&spray, is_alight ? look->sparks : 0, look->glow, speed * 1.7F);
    float plenty = impact->size * (substance_looks[debris].shape == DEBRIS_DROP ? 1.6F : 1);
    int chips = spray.from.z < CHIPS_DEPTH ? (int)((float)look->chips * plenty) : 0;
    for (int i = 0; i < chips; i++) {
        chip(&spray, look->sparks + i, debris, speed);
    }
}
