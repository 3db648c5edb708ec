/* The crossbow, and its bolt. */
#include "common/render/models/weapon_parts.h"

#define LIMB_JOINTS 4

void part_bolt(const ModelSpace *space) {
    add_cone(space, VEC(0, 0, -0.16), VEC(0, 0, 0.1), 0.009F, 0.009F, paint_bone);
    add_cone(space, VEC(0, 0, 0.1), VEC(0, 0, 0.18), 0.024F, 0, paint_steel);
    for (int i = 0; i < 3; i++) {
        ModelSpace vane = space_rolled(*space, (float)i * TURN_RADIANS / 3);
        add_ovoid(&vane, VEC(0, 0.02, -0.13), VEC(0.004, 0.022, 0.04),
                  (Paint){.colour = 0x4890d0, .glow = 0.6F});
    }
}

void model_bolt(ModelSpace space, const SceneThing *bolt) {
    if (!begin_item(&space, bolt, 0x405060, 0.8F)) {
        return;
    }
    space = space_rolled(space_moved(space, VEC(0, 0.45, 0)), space.plan->view.seconds * 20);
    part_bolt(&space);
    add_halo(&space, VEC(0, 0, -0.13), 0.1F, VEC(0.35, 0.65, 0.9));
    add_cone(&space, VEC(0, 0, -0.6), VEC(0, 0, -0.17), 0, 0.005F, (Paint){.colour = 0x88d0ff, .glow = 0.7F});
}

/* Returns where its tip is. */
static Vec limb(const ModelSpace *bow, float side, float bend) {
    Paint horn = {.colour = 0xc8b490, .gloss = 0.6F, .glow = 0.1F, .substance = SUBSTANCE_BONE};
    Vec joint = VEC(0, 0.018, 0.215);
    for (int i = 1; i <= LIMB_JOINTS; i++) {
        float out = (float)i / LIMB_JOINTS;
        Vec next = VEC(side * out * (0.19F - 0.035F * bend), 0.018F + 0.008F * out,
                       0.215F - out * out * (0.035F + 0.06F * bend));
        add_cone(bow, joint, next, 0.016F - 0.0022F * (float)i, 0.0138F - 0.0022F * (float)i, horn);
        joint = next;
    }
    add_ball(bow, joint, 0.0085F, paint_bone);
    return joint;
}

static void windlass(const ModelSpace *bow, float turn) {
    ModelSpace wheel = space_tipped(space_moved(*bow, VEC(-0.024, 0.002, -0.035)), turn);
    add_cone(&wheel, VEC(0, 0, 0), VEC(-0.008, 0, 0), 0.022F, 0.022F, paint_brass);
    add_box(&wheel, VEC(-0.012, 0.018, 0), VEC(0.003, 0.024, 0.005), paint_iron);
    add_cone(&wheel, VEC(-0.012, 0.038, 0), VEC(-0.042, 0.038, 0), 0.005F, 0.008F, paint_bone);
}

void model_crossbow(ModelSpace bow, const SceneThing *thing) {
    static const WeaponHold hold = {.shift = {-0.05F, 0.015F, -0.04F},
                                    .recoil_push = -0.025F,
                                    .recoil_tip = 0.05F,
                                    .reload_turn = 0.3F,
                                    .reload_tip = 0.35F};
    SceneWeapon motion;
    if (!begin_weapon(&bow, thing, &hold, &motion)) {
        return;
    }
    float spanned = motion.reload > 0 ? ease(0.2F, 0.7F, motion.reload) : 1 - motion.spent;
    float quiver = 0.3F * motion.kick * wave(motion.kick * 4);
    add_box(&bow, VEC(0, 0.002, 0.085), VEC(0.016, 0.017, 0.15), paint_walnut);
    add_box(&bow, VEC(0, 0.0195, 0.1), VEC(0.007, 0.001, 0.125), paint_brass);
    add_box(&bow, VEC(0, 0.01, 0.215), VEC(0.024, 0.018, 0.016), paint_striped(paint_leather, VEC(4, 0, 0)));
    add_cone(&bow, VEC(-0.012, 0.022, 0), VEC(0.012, 0.022, 0), 0.011F, 0.011F, paint_bone);
    part_grip(&bow, paint_walnut);
    ModelSpace stirrup = space_tipped(space_moved(bow, VEC(0, 0, 0.262)), TURN_RADIANS / 4);
    part_ring(&stirrup, VEC(0, 0, 0), 0.03F, 0.004F, paint_iron);
    Vec nock = VEC(0, 0.028, mix(0.178F, 0.012F, spanned + quiver));
    for (int side = -1; side <= 1; side += 2) {
        add_cone(&bow, limb(&bow, (float)side, spanned + quiver), nock, 0.0024F, 0.0024F,
                 (Paint){.colour = 0xd8ccb0, .glow = 0.35F});
    }
    windlass(&bow, 3 * TURN_RADIANS * spanned);
    float laid = motion.reload > 0 ? ease(0.7F, 0.88F, motion.reload) : 1 - motion.spent;
    if (laid > 0) {
        ModelSpace bolt =
            space_scaled(space_moved(bow, VEC(-0.1F * (1 - laid), 0.032F + 0.05F * (1 - laid), 0.14)), 0.72F);
        part_bolt(&bolt);
    }
}
