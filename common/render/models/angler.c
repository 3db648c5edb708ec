/* The Angler: a blind fish that is nearly all jaw, with a lamp on a stalk. */
#include "common/render/warden_rig.h"

#define LURE_LIGHT 0x70f0ff

static const Paint paint_fin = {
    .colour = 0x486c78, .gloss = 0.8F, .stripes = {0, 0, 5}, .substance = SUBSTANCE_CHITIN};

/* Along the rim of a jaw. `way` is 1 for teeth that point up. */
static void teeth(const ModelSpace *jaw, float way, float width, float depth) {
    Paint ivory = {.colour = 0xe0f0e8, .gloss = 1, .glow = 0.2F, .substance = SUBSTANCE_BONE};
    for (int i = -7; i <= 7; i++) {
        float angle = (float)i * 0.19F + 0.05F * way;
        Vec root = VEC(sinf(angle) * width, 0, 0.3F + cosf(angle) * depth);
        float length = (i % 2 ? 0.1F : 0.2F) + 0.08F * chance(way > 0, (uint64_t)i + 7);
        add_cone(jaw, root, VEC(root.x * 0.94F, way * length, root.z - 0.03F), 0.024F, 0.001F, ivory);
    }
}

static void lure(const ModelSpace *body, const WardenMotion *motion) {
    float call =
        motion->move->refuge == REFUGE_SHUTTER ? most(motion->stance.raised, motion->stance.lunge) : 0;
    Vec lamp = VEC(0.1F * wave(motion->seconds * 0.37F),
                   0.33F + 0.04F * wave(motion->seconds * 0.6F) + 0.45F * motion->sunk, 1.15F + 0.2F * call);
    part_tendril(body, VEC(0, 0.36, 0.3), VEC(0, 0.68F + 0.3F * motion->sunk, 0.85), lamp, 0.035F, paint_fin);
    part_heart(body, lamp, 0.055F + 0.09F * call, rgb(LURE_LIGHT),
               (1 - motion->stance.rest) * (1 - motion->stance.fallen));
    add_glint(body, lamp, 0.12F + 0.5F * call, rgb(LURE_LIGHT));
}

static void flank(const ModelSpace *body, const WardenMotion *motion, float out, Paint hide) {
    float hark =
        motion->move->refuge == REFUGE_STILLNESS ? most(motion->stance.raised, motion->stance.lunge) : 0;
    float flap = wave(motion->seconds * (0.5F + 1.6F * motion->reeling)) * (1 - hark);
    /* She spreads her fins like ears to listen. */
    ModelSpace fin =
        space_rolled(space_moved(*body, VEC(out * 0.58F, -0.1, -0.05)), -out * (0.25F * flap + 0.7F * hark));
    for (int i = 0; i < 5; i++) {
        Vec tip =
            VEC(out * (0.5F + 0.25F * hark - 0.025F * (float)(i * i)), 0.2 - 0.11 * i, -0.3F + 0.4F * hark);
        add_cone(&fin, VEC(0, 0, 0), tip, 0.03F, 0.004F, paint_bone);
        add_spindle(&fin, vec_scale(tip, 0.2F), vec_scale(tip, 0.8F), 0.055F, paint_fin);
        add_ball(&fin, tip, 0.014F + 0.016F * hark, motion->stance.eyes);
    }
    add_ovoid(body, VEC(out * 0.36F, 0.27, 0.46), VEC(0.14, 0.1, 0.13), hide);
    add_ball(body, VEC(out * 0.38F, 0.25, 0.53), 0.075F,
             (Paint){.colour = 0xc8d8d0, .gloss = 1.4F, .glow = 0.4F});
    for (int i = 0; i < 7; i++) {
        float along = 0.3F - 0.14F * (float)i;
        float girth = 0.665F * sqrtf(1 - (along + 0.1F) * (along + 0.1F) / 0.64F);
        Paint spot = motion->stance.eyes;
        spot.glow = 0.7F + 0.3F * wave(motion->seconds * 0.8F - (float)i * 0.12F);
        add_ball(body, VEC(out * girth * 0.93F, 0.16, along), 0.024F, spot);
    }
    for (int i = 0; i < 3; i++) {
        Paint gill = {.colour = motion->is_exposed ? 0xff6850 : 0x201820, .glow = motion->is_exposed};
        add_ovoid(body, VEC(out * 0.635F, -0.02, 0.12 - 0.09 * i),
                  VEC(0.04, 0.16, 0.016F + 0.012F * motion->reeling), gill);
    }
}

void model_angler(ModelSpace space, const SceneThing *warden) {
    WardenMotion motion;
    if (!begin_warden(&space, warden, LURE_LIGHT, &motion)) {
        return;
    }
    Stance stance = motion.stance;
    add_glow(&space, VEC(0, 0, 0), 1.25F + 0.08F * wave(motion.seconds * 0.7F), 0.035F,
             (Mist){VEC(0.02, 0.12, 0.16), .opacity = 0.5F, .density = 2});
    Paint hide = paint_of(SUBSTANCE_HIDE, 0x40605c);
    Paint belly = paint_striped(paint_of(SUBSTANCE_HIDE, 0x98a088), VEC(5, 0, 0));
    hide.gloss = 1;
    float leap = motion.move->carries_warden ? stance.lunge : 0;
    float height = 0.42F + 0.02F * wave(motion.seconds * 0.4F) - 0.86F * motion.sunk - 0.22F * stance.rest -
                   0.95F * stance.fallen + 0.1F * leap;
    ModelSpace body = space_turned(space_moved(space, VEC(0, height, -0.1)), 0.1F * stance.stride);
    body = space_tipped(body, -0.45F * leap - 0.25F * motion.roar);
    body = space_rolled(body,
                        motion.reeling * (0.55F + 0.1F * wave(motion.seconds * 1.1F)) + 2.4F * stance.fallen);
    add_ovoid(&body, VEC(0, 0.02, -0.1), VEC(0.66, 0.44, 0.8), hide);
    add_ovoid(&body, VEC(0, -0.14, -0.12), VEC(0.6, 0.32, 0.68), belly);
    float gape = 0.2F + 0.05F * wave(motion.seconds * 0.45F) +
                 0.35F * most(most(motion.roar, leap), motion.reeling) - 0.16F * stance.rest;
    ModelSpace upper = space_tipped(space_moved(body, VEC(0, 0.02, 0)), -0.45F * gape);
    ModelSpace lower = space_tipped(space_moved(body, VEC(0, -0.14, 0)), 0.5F * gape);
    add_ovoid(&body, VEC(0, -0.04, 0.42), VEC(0.5, 0.25, 0.32), paint_of(SUBSTANCE_HIDE, 0x300c14));
    add_ovoid(&upper, VEC(0, 0.07, 0.32), VEC(0.6, 0.15, 0.52), hide);
    add_ovoid(&lower, VEC(0, -0.04, 0.36), VEC(0.64, 0.11, 0.58), hide);
    teeth(&upper, -1, 0.53F, 0.48F);
    teeth(&lower, 1, 0.58F, 0.58F);
    part_heart(&body, VEC(0, -0.04, 0.7), 0.09F, VEC(1, 0.4, 0.25), motion.is_exposed);
    for (int i = 0; i < 6; i++) {
        float along = 0.15F - 0.17F * (float)i;
        add_cone(&body, VEC(0, 0.3, along), VEC(0, 0.7F - 0.035F * (float)i, along - 0.2F), 0.06F, 0.002F,
                 paint_fin);
    }
    Vec tail = VEC(0.3F * wave(motion.seconds * (0.4F + 1.2F * motion.reeling)), 0.05, -1.4);
    add_cone(&body, VEC(0, 0, -0.6), tail, 0.3F, 0.06F, hide);
    add_ovoid(&body, tail, VEC(0.025, 0.36, 0.2), paint_fin);
    flank(&body, &motion, -1, hide);
    flank(&body, &motion, 1, hide);
    lure(&body, &motion);
}
