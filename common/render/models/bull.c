/* The Brazen Bull: a furnace on four legs, green with age. */
#include "common/render/warden_rig.h"

#define FURNACE_LIGHT 0xff8030

static void smoke(const ModelSpace *space, Vec from, Vec to, float size, float seconds) {
    for (int i = 0; i < 3; i++) {
        float age = fraction(seconds * 1.25F + (float)i / 3);
        add_glow(space, vec_mix(from, to, age), size * (0.3F + age), size * (0.3F + age),
                 (Mist){vec_scale(VEC(0.5, 0.2, 0.06), 1 - age), .opacity = 0.5F * (1 - age), .density = 1,
                        .soft = true});
    }
}

static void head(ModelSpace space, const WardenMotion *motion, Paint brass, Paint fire) {
    add_ovoid(&space, VEC(0, 0.02, 0.04), VEC(0.23, 0.22, 0.24), brass);
    add_cone(&space, VEC(0, -0.02, 0.1), VEC(0, -0.13, 0.38), 0.18F, 0.125F, brass);
    add_ovoid(&space, VEC(0, -0.13, 0.38), VEC(0.145, 0.1, 0.07), paint_iron);
    ModelSpace brow = space_tipped(space_moved(space, VEC(0, 0.12, 0.22)), -0.75F);
    add_box(&brow, VEC(0, 0, 0), VEC(0.06, 0.17, 0.03), paint_iron);
    ModelSpace jaw = space_tipped(space_moved(space, VEC(0, -0.15, 0.05)),
                                  0.3F + 0.5F * most(motion->roar, motion->reeling));
    add_ovoid(&jaw, VEC(0, -0.02, 0.16), VEC(0.125, 0.05, 0.19), paint_iron);
    add_ovoid(&space, VEC(0, -0.19, 0.2), VEC(0.11, 0.06, 0.15), fire);
    for (int i = 0; i < 8; i++) {
        float angle = (float)i / 8;
        add_ball(&space, VEC(0.06F * wave(angle), -0.22F + 0.06F * wave(angle + 0.25F), 0.45), 0.022F,
                 paint_gold);
    }
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        ModelSpace eye = space_rolled(space_moved(space, VEC(out * 0.135F, 0.06, 0.215)), -out * 0.5F);
        part_eye(&eye, motion->stance, VEC(0, 0, 0), VEC(0.055, 0.02, 0.03));
        add_box(&eye, VEC(0, 0.034, 0), VEC(0.075, 0.014, 0.04), paint_iron);
        add_ovoid(&space, VEC(out * 0.06F, -0.11, 0.435), VEC(0.028, 0.02, 0.016), fire);
        smoke(&space, VEC(out * 0.06F, -0.12, 0.46), VEC(out * 0.3F, -0.3, 0.7),
              0.16F * motion->stance.raised, motion->seconds * 2);
        /* One horn snaps as it is worn down. */
        bool is_broken = side < 0 && motion->wear > 0.66F;
        Paint horn = paint_of(SUBSTANCE_STEEL, 0xf0e0c0);
        horn.glow = 0.2F + 0.5F * most(motion->stance.raised, motion->stance.lunge);
        part_tendril(&space, VEC(out * 0.16F, 0.12, 0.02), VEC(out * (is_broken ? 0.3F : 0.85F), 0.08, 0.02),
                     is_broken ? VEC(out * 0.4F, 0.14, 0.06) : VEC(out * 0.6F, 0.36, 0.5), 0.085F, horn);
    }
}

static void leg(const ModelSpace *body, Vec hip, float swing, float fold, Paint brass) {
    Vec knee = vec_add(hip, VEC(hip.x * 0.2F, -0.26, 0.06F + 0.1F * swing + 0.15F * fold));
    Vec hoof = vec_add(
        hip, VEC(hip.x * 0.2F, -0.5F + 0.08F * most(swing, 0) + 0.22F * fold, 0.2F * swing - 0.1F * fold));
    add_spindle(body, hip, knee, 0.135F, brass);
    add_ball(body, knee, 0.09F, paint_iron);
    add_cone(body, knee, hoof, 0.055F, 0.05F, paint_steel);
    add_cone(body, vec_add(hoof, VEC(0, 0.1, 0)), hoof, 0.08F, 0.115F, paint_iron);
}

/* The doors in its flanks burst open when it reels. */
static void firebox(const ModelSpace *body, const WardenMotion *motion, float out, Paint fire) {
    ModelSpace side = space_turned(space_moved(*body, VEC(out * 0.385F, 0.02, -0.2)), out * TURN_RADIANS / 4);
    add_ovoid(&side, VEC(0, 0, 0), VEC(0.24, 0.16, 0.05), fire);
    ModelSpace door = space_tipped(space_moved(side, VEC(0, -0.17, 0.05)), 2 * motion->reeling);
    for (int i = -2; i <= 2; i++) {
        add_box(&door, VEC(i * 0.09, 0.17, 0), VEC(0.022, 0.17, 0.014), paint_iron);
    }
    add_box(&door, VEC(0, 0.33, 0), VEC(0.23, 0.02, 0.02), paint_iron);
    if (motion->is_exposed) {
        part_heart(&side, VEC(0, 0, 0.05), 0.11F, VEC(1, 0.55, 0.15), 1);
        add_flame(&side, VEC(0, 0.02, 0.12), 0.15F, out);
    }
}

void model_bull(ModelSpace space, const SceneThing *warden) {
    WardenMotion motion;
    if (!begin_warden(&space, warden, FURNACE_LIGHT, &motion)) {
        return;
    }
    Stance stance = motion.stance;
    bool charges = motion.move->shape == THREAT_LANE;
    float crouch = charges ? most(stance.raised, stance.lunge) : 0;
    float rear = charges ? 0 : most(stance.raised, motion.roar);
    float fold = most(most(motion.reeling, stance.rest), stance.fallen);
    Paint brass = {.colour = 0x68b0a0, .gloss = 1.1F, .glow = 0.14F, .substance = SUBSTANCE_BRASS};
    Paint fire = stance.rest > 0 ? paint_void : paint_shining(motion.is_exposed ? 0xffe090 : 0xe04808);
    /* In the end it runs into the floor as slag. */
    add_ovoid(&space, VEC(0, 0, 0), VEC(1.1F * stance.fallen, 0.02, 1.2F * stance.fallen),
              paint_of(SUBSTANCE_EMBER, 0xff6010));
    ModelSpace body =
        space_moved(space, VEC(0, 0.52F - 0.14F * fold - 0.85F * stance.fallen + 0.06F * rear, -0.1));
    body = space_rolled(space_tipped(body, 0.12F * crouch + 0.16F * motion.reeling - 0.26F * rear),
                        0.04F * stance.stride + 0.05F * motion.reeling * wave(motion.seconds * 0.9F));
    add_ovoid(&body, VEC(0, 0, -0.2), VEC(0.41, 0.32, 0.68), brass);
    add_ovoid(&body, VEC(0, 0.08, 0.2), VEC(0.46, 0.37, 0.36),
              motion.wear > 0.66F ? paint_of(SUBSTANCE_EMBER, 0xff7020) : brass);
    for (int i = 0; i < 4; i++) {
        float along = 0.12F - 0.22F * (float)i;
        add_ovoid(&body, VEC(0, 0.02, along), VEC(0.47 - 0.012 * i * i * 1.4, 0.38 - 0.03 * i, 0.04),
                  paint_iron);
    }
    for (int i = -2; i <= 2; i++) {
        add_ovoid(&body, VEC(i * 0.08, -0.12, 0.49 - 0.012 * i * i), VEC(0.022, 0.11, 0.03), fire);
    }
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        float paw = charges && side > 0 ? stance.raised * wave(motion.seconds * 2.5F) : 0;
        leg(&body, VEC(out * 0.32F, -0.02, 0.28), out * stance.stride + paw + rear, most(fold, 0.6F * rear),
            brass);
        leg(&body, VEC(out * 0.27F, -0.02, -0.62), -out * stance.stride, 0.5F * fold, brass);
        firebox(&body, &motion, out, fire);
        Vec mouth = VEC(out * 0.36F, 0.42, -0.16);
        add_cone(&body, VEC(out * 0.24F, 0.2, -0.02), mouth, 0.055F, 0.075F, paint_iron);
        /* Its chimneys flare on the beat. */
        float beat = 1 - fraction((float)(space.plan->tick % 4800) /
                                  (float)thing_row(warden->look.kind)->warden.beat_ticks);
        add_flame(&body, mouth, (0.05F + 0.05F * beat + 0.05F * stance.raised) * (1 - stance.rest), out);
    }
    part_tendril(&body, VEC(0, 0.12, -0.85), VEC(0, 0.3, -1.1),
                 VEC(0.2F * wave(motion.seconds * 0.5F), -0.2, -1.15), 0.04F, paint_iron);
    head(space_rolled(space_tipped(space_moved(body, VEC(0, 0.1F - 0.14F * crouch - 0.1F * fold, 0.56)),
                                   0.3F * crouch + 0.25F * fold - 0.3F * motion.roar),
                      0.25F * motion.reeling * wave(motion.seconds * 0.7F)),
         &motion, brass, fire);
}
