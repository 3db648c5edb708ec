/* The Sexton: a giant's skeleton, which wades waist-deep through a heap of skulls with a spade and a bell. */
#include "common/render/warden_rig.h"

#define GRAVE_LIGHT 0x9cf0b0

static void heap(const ModelSpace *space, const WardenMotion *motion, Paint bone) {
    add_ovoid(space, VEC(0, 0, -0.1), VEC(0.66, 0.2, 0.66), paint_of(SUBSTANCE_STONE, 0x403428));
    for (uint64_t i = 0; i < 13; i++) {
        ModelSpace skull = space_turned(*space, (float)i * TURN_RADIANS / 13 + chance(3, i) * 0.3F);
        float churn = 0.02F * wave(motion->seconds * 0.4F + chance(4, i)) + 0.015F * motion->stance.stride;
        skull = space_rolled(
            space_moved(skull, VEC(0, 0.07F + 0.07F * (float)(i % 2) + churn, i % 2 ? 0.44 : 0.6)),
            chance(5, i) - 0.5F);
        add_ovoid(&skull, VEC(0, 0, 0), VEC(0.058, 0.066, 0.065), bone);
        add_ball(&skull, VEC(-0.022, 0.005, 0.05), 0.018F, paint_void);
        add_ball(&skull, VEC(0.022, 0.005, 0.05), 0.018F, paint_void);
    }
}

static void head(ModelSpace space, const WardenMotion *motion, Paint bone, Paint shroud) {
    add_ovoid(&space, VEC(0, 0.03, -0.09), VEC(0.215, 0.2, 0.2), shroud);
    add_ovoid(&space, VEC(0, 0.04, 0.02), VEC(0.155, 0.14, 0.16), bone);
    add_ovoid(&space, VEC(0, -0.06, 0.09), VEC(0.1, 0.06, 0.09), bone);
    add_cone(&space, VEC(0, -0.055, 0.172), VEC(0, 0.005, 0.172), 0.024F, 0.004F, paint_void);
    float gape =
        0.12F + 0.7F * motion->roar + 0.3F * motion->stance.raised + 0.06F * wave(motion->seconds * 0.7F);
    ModelSpace jaw = space_tipped(space_moved(space, VEC(0, -0.09, 0)), gape);
    add_ovoid(&jaw, VEC(0, -0.045, 0.085), VEC(0.095, 0.03, 0.095), bone);
    add_ovoid(&space, VEC(0, -0.11, 0.05), VEC(0.08, 0.05, 0.08), paint_void);
    for (int i = -3; i <= 3; i++) {
        Vec tooth = VEC(i * 0.024, -0.11, 0.168 - 0.005 * i * i);
        add_box(&space, tooth, VEC(0.009, 0.02, 0.007), bone);
        add_box(&jaw, VEC(tooth.x, -0.015, tooth.z), VEC(0.009, 0.016, 0.007), bone);
    }
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        ModelSpace socket = space_rolled(space_moved(space, VEC(out * 0.066F, 0.03, 0.142)), -out * 0.35F);
        add_ovoid(&socket, VEC(0, 0, 0), VEC(0.052, 0.04, 0.032), paint_void);
        add_ovoid(&socket, VEC(0, 0.042, 0.012), VEC(0.066, 0.016, 0.03), bone);
        part_eye(&socket, motion->stance, VEC(0, -0.004, 0.028), VEC(0.016, 0.016, 0.01));
        add_glint(&socket, VEC(0, 0, 0.06), 0.05F * (1 - motion->stance.rest),
                  rgb(motion->stance.eyes.colour));
        add_ovoid(&space, VEC(out * 0.11F, -0.03, 0.1), VEC(0.04, 0.028, 0.045), bone);
    }
}

static void ribs(const ModelSpace *trunk, const WardenMotion *motion, Paint bone) {
    for (int i = 0; i < 5; i++) {
        float y = 0.16F + 0.075F * (float)i;
        float width = 0.2F + 0.035F * (float)i;
        add_ball(trunk, VEC(0, y - 0.05F, -0.12), 0.06F, bone);
        /* They break away as he is worn down, and spread when he is exposed. */
        for (int side = -1; side <= 1 && motion->wear < 0.4F + 0.3F * (float)i; side += 2) {
            float out = (float)side;
            add_cone(trunk, VEC(0, y + 0.03F, -0.13), VEC(out * width, y + 0.02F, -0.02), 0.024F, 0.024F,
                     bone);
            part_tendril(trunk, VEC(out * width, y + 0.02F, -0.03), VEC(out * width * 1.1F, y - 0.02F, 0.22),
                         VEC(out * (motion->is_exposed ? 0.13F : 0.01F), y - 0.07F, 0.24), 0.026F, bone);
        }
    }
    part_heart(trunk, VEC(0, 0.24, 0.08), 0.085F, motion->is_exposed ? VEC(1, 0.6, 0.2) : rgb(GRAVE_LIGHT),
               motion->is_exposed);
}

static void arm(const ModelSpace *space, Vec shoulder, Vec hand, Paint bone) {
    Vec elbow = vec_add(vec_mix(shoulder, hand, 0.5F), VEC(copysignf(0.24F, shoulder.x), -0.1, -0.1));
    add_cone(space, shoulder, elbow, 0.055F, 0.036F, bone);
    add_ball(space, elbow, 0.058F, bone);
    add_cone(space, vec_add(elbow, VEC(0, 0.022, 0)), hand, 0.03F, 0.022F, bone);
    add_cone(space, vec_add(elbow, VEC(0, -0.035, 0)), hand, 0.024F, 0.018F, bone);
    for (int i = 0; i < 4; i++) {
        add_ovoid(space, vec_add(hand, VEC(0, 0.034 * i - 0.05, 0.01)), VEC(0.058, 0.016, 0.055), bone);
    }
}

static void spade(const ModelSpace *space, Stance stance, Vec shoulder, Paint bone) {
    Vec hand = stance_point(stance, VEC(0.66, 0.42, 0.42), VEC(0.85, 0.72, 0), VEC(-0.1, 0.34, 0.85));
    arm(space, shoulder, hand, bone);
    ModelSpace tool =
        space_turned(space_moved(*space, hand), 1.5F * stance.raised - 0.7F * stance.lunge - 0.1F);
    tool = space_tipped(tool, mix(0.42F, 1.5F, most(stance.raised, stance.lunge)) + 0.25F * stance.lunge);
    add_cone(&tool, VEC(0, -0.42, 0), VEC(0, 0.3, 0), 0.024F, 0.026F, paint_wood);
    add_box(&tool, VEC(0, 0.37, 0), VEC(0.15, 0.11, 0.012), paint_iron);
    add_ovoid(&tool, VEC(0, 0.48, 0), VEC(0.15, 0.15, 0.013), paint_steel);
}

static void bell(const ModelSpace *space, const WardenMotion *motion, Stance stance, Vec shoulder,
                 Paint bone) {
    Vec hand = stance_point(stance, VEC(-0.7, 0.5, 0.36), VEC(-0.6, 0.92, 0.55), VEC(-0.5, 0.6, 0.7));
    arm(space, shoulder, hand, bone);
    float swing = (0.1F + 0.6F * stance.raised) * wave(motion->seconds * (stance.raised > 0 ? 1.4F : 0.4F));
    ModelSpace hung = space_rolled(space_moved(*space, hand), swing);
    Paint bronze = paint_of(SUBSTANCE_BRASS, 0x8c7c48);
    bronze.glow = 0.7F * most(stance.raised, stance.lunge);
    add_ball(&hung, VEC(0, -0.16, 0), 0.105F, bronze);
    add_cone(&hung, VEC(0, -0.16, 0), VEC(0, -0.33, 0), 0.105F, 0.135F, bronze);
    add_cone(&hung, VEC(0, -0.32, 0), VEC(0, -0.39, 0), 0.13F, 0.19F, bronze);
    add_ball(&hung, VEC(-0.1F * swing, -0.41, 0), 0.04F, paint_iron);
}

void model_sexton(ModelSpace space, const SceneThing *warden) {
    WardenMotion motion;
    if (!begin_warden(&space, warden, GRAVE_LIGHT, &motion)) {
        return;
    }
    Stance stance = motion.stance;
    Paint bone = motion.is_exposed ? paint_of(SUBSTANCE_BONE, 0xf0dcb0) : paint_of(SUBSTANCE_STONE, 0x9ca8a8);
    Paint shroud = paint_striped(paint_of(SUBSTANCE_CLOTH, 0x3c3444), VEC(4, 0, 0));
    space = space_moved(space, VEC(0, -0.25F * stance.fallen, 0));
    heap(&space, &motion, bone);
    space = space_moved(space, VEC(0, -0.8F * stance.fallen - 0.16F * stance.rest, 0.15F * stance.lunge));
    float lean =
        0.3F + 0.25F * stance.lunge + 0.35F * stance.rest - 0.35F * motion.roar + 0.5F * stance.fallen;
    ModelSpace trunk = space_rolled(space_tipped(space_moved(space, VEC(0, 0.14, -0.12)), lean),
                                    0.07F * stance.stride + 0.02F * wave(motion.seconds * 0.25F));
    ribs(&trunk, &motion, bone);
    add_ovoid(&trunk, VEC(0, 0.4, -0.2), VEC(0.46, 0.36, 0.16), shroud);
    add_ovoid(&trunk, VEC(0, 0.6, -0.06), VEC(0.52, 0.11, 0.2), shroud);
    /* He carries a coffin across his back, and candles on his shoulders. */
    ModelSpace coffin = space_rolled(space_moved(trunk, VEC(0, 0.42, -0.42)), 0.3F);
    add_box(&coffin, VEC(0, 0, 0), VEC(0.62, 0.16, 0.1), paint_striped(paint_wood, VEC(0, 2, 0)));
    for (uint64_t i = 0; i < 6; i++) {
        float x = (i % 2 ? 1.0F : -1.0F) * (0.27F + 0.04F * (float)i);
        Vec wick = VEC(x, 0.72F + 0.05F * chance(7, i), -0.04);
        add_cone(&trunk, VEC(x, 0.6, -0.04), wick, 0.022F, 0.016F, paint_bone);
        part_cold_flame(&trunk, wick, 0.028F * (1 - stance.rest), rgb(GRAVE_LIGHT), chance(8, i));
    }
    head(space_tipped(space_moved(trunk, VEC(0, 0.63, 0.19)),
                      -lean + 0.1F - 0.45F * motion.roar + 0.6F * stance.rest),
         &motion, bone, shroud);
    Stance idle = {.raised = motion.roar};
    Stance digging = motion.move->shape == THREAT_RING || motion.roar > 0 ? idle : stance;
    spade(&space, digging, VEC(0.46, 0.68, 0.06), bone);
    bell(&space, &motion, motion.move->shape == THREAT_RING ? stance : idle, VEC(-0.46, 0.68, 0.06), bone);
}
