/* The Gloam at its source: a hole in the world with a broken mask, a wheel of eyes, and the lanterns that it
 * has taken. */
#include "common/render/warden_rig.h"

#define BRUISE_LIGHT 0xa070ff

static const Paint paint_night = {
    .colour = 0x281c48, .gloss = 1.2F, .glow = 0.25F, .substance = SUBSTANCE_SHADOW};

static void tentacles(const ModelSpace *space, const WardenMotion *motion) {
    float spread = 1 + 0.35F * most(motion->roar, motion->stance.raised) + 0.3F * motion->reeling;
    for (uint64_t i = 0; i < 14; i++) {
        ModelSpace limb = space_turned(*space, 0.7F + (float)i * (TURN_RADIANS - 1.4F) / 13);
        float phase = motion->seconds * 0.3F + chance(1, i);
        /* They take hold of the floor and the ceiling by turns. */
        float grip = i % 2 && motion->reeling < 0.5F ? 0.46F : -0.48F;
        Vec tip = VEC(0.3F * wave(phase), grip * (0.85F + 0.15F * wave(phase * 2)),
                      (1.35F + 0.4F * chance(2, i)) * spread);
        part_tendril(&limb, VEC(0, grip * 0.3F, 0.35), VEC(0.25F * wave(phase + 0.3F), -grip * 0.9F, spread),
                     tip, 0.1F, paint_night);
        add_halo(&limb, tip, 0.07F, VEC(0.5, 0.25, 1));
    }
}

static void mask(const ModelSpace *face, const WardenMotion *motion, float parted) {
    Paint porcelain = {.colour = 0xb8b0d0, .gloss = 0.9F, .glow = 0.3F, .substance = SUBSTANCE_BONE};
    Paint fang = {.colour = 0x9888c8, .glow = 0.6F};
    float gape = most(motion->roar, motion->move->shape == THREAT_WEDGE ? motion->stance.raised
                                                                        : 0.3F * motion->stance.raised);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        ModelSpace half = space_rolled(space_moved(*face, VEC(out * (0.125F + 0.17F * parted), 0.13, 0)),
                                       out * (0.2F + 0.3F * parted));
        add_ovoid(&half, VEC(0, 0, 0), VEC(0.15, 0.22, 0.07), porcelain);
        add_cone(&half, VEC(out * 0.03F, -0.1, 0.01), VEC(out * 0.07F, -0.36, 0.03), 0.075F, 0, porcelain);
        part_tendril(&half, VEC(out * 0.03F, 0.14, 0), VEC(out * 0.3F, 0.16, 0), VEC(out * 0.36F, 0.42, 0.05),
                     0.055F, porcelain);
        ModelSpace eye = space_rolled(space_moved(half, VEC(0, 0.03, 0.058)), -out * 0.75F);
        add_ovoid(&eye, VEC(0, 0, 0), VEC(0.11, 0.045, 0.025), paint_void);
        part_eye(&eye, motion->stance, VEC(0, 0, 0.018), VEC(0.08, 0.013F + 0.012F * gape, 0.014));
        add_glint(&eye, VEC(0, 0, 0.05), 0.08F * (1 - motion->stance.rest), VEC(0.6, 0.45, 1));
    }
    for (int i = -5; i <= 5; i++) {
        float x = (float)i * (0.04F + 0.02F * gape);
        float jaw = -0.3F - 0.17F * gape + 1.6F * x * x;
        float length = 0.07F + 0.08F * chance(3, (uint64_t)i + 5);
        add_cone(face, VEC(x, -0.08, -0.03), VEC(x, -0.08F - length, 0), 0.016F, 0, fang);
        add_cone(face, VEC(x + 0.02F, jaw, -0.03), VEC(x + 0.02F, jaw + length, 0), 0.015F, 0, fang);
    }
}

/* More of them open as it is hurt. */
static void eyes(const ModelSpace *face, const WardenMotion *motion) {
    for (uint64_t i = 0; i < 8 + (uint64_t)(12 * motion->wear); i++) {
        float out = (i % 2 ? 1.0F : -1.0F) * (0.42F + 0.34F * chance(4, i));
        float open = ease(-0.9F, -0.6F, wave(motion->seconds * 0.2F + chance(6, i)));
        ModelSpace eye =
            space_rolled(space_moved(*face, VEC(out, 0.66F * chance(5, i) - 0.33F, -0.05)), -out);
        add_ovoid(&eye, VEC(0, 0, 0), VEC(0.05, 0.02F * open, 0.012), motion->stance.eyes);
        add_ovoid(&eye, VEC(0, 0, 0.01), VEC(0.007, 0.019F * open, 0.006), paint_void);
    }
}

static void lanterns(const ModelSpace *space, const WardenMotion *motion) {
    for (int i = 0; i < 7; i++) {
        float turn = (float)i / 7 + motion->seconds * 0.03F;
        ModelSpace lantern = space_moved(space_turned(*space, turn * TURN_RADIANS),
                                         VEC(0, 0.3F + 0.05F * wave(turn * 3), 1.2F + motion->stance.fallen));
        add_cone(&lantern, VEC(0, 0.05, 0), VEC(0, 0.1, 0), 0.05F, 0.005F, paint_brass);
        add_cone(&lantern, VEC(0, -0.06, 0), VEC(0, -0.045, 0), 0.045F, 0.045F, paint_brass);
        part_cold_flame(&lantern, VEC(0, -0.045, 0), 0.034F, motion->is_exposed ? FLAME_LIGHT : WISP_LIGHT,
                        turn);
    }
}

void model_gloam_itself(ModelSpace space, const SceneThing *warden) {
    WardenMotion motion;
    if (!begin_warden(&space, warden, BRUISE_LIGHT, &motion)) {
        return;
    }
    Stance stance = motion.stance;
    const WardenRow *row = &thing_row(warden->look.kind)->warden;
    int phase = MIN((int)(motion.wear * WARDEN_PHASES), WARDEN_PHASES - 1);
    float bared = motion.is_exposed                                 ? 1
                  : row->phases[phase].opening == OPEN_TO_DARK_EYES ? space.plan->darkness.shutter
                                                                    : 0;
    space = space_moved(
        space, VEC(0, 0.5F + 0.02F * wave(motion.seconds * 0.3F) - 0.9F * motion.sunk - 0.1F * motion.reeling,
                   0.4F * stance.lunge));
    lanterns(&space, &motion);
    if (warden->look.pose == POSE_SPENT) {
        add_lamp(&space, VEC(0, 0, 0), 9, vec_scale(VEC(2, 1.7, 1), most(motion.roar, stance.fallen)));
    }
    /* As it dies, the light that it has swallowed breaks out of it. */
    for (uint64_t i = 0; warden->look.pose == POSE_SPENT && i < 16; i++) {
        Vec way = vec_unit(VEC(chance(7, i) - 0.5F, 0.5F * chance(8, i) - 0.25F, chance(9, i) - 0.5F));
        add_cone(&space, VEC(0, 0, 0), vec_scale(way, 3 * most(motion.roar, stance.fallen)), 0.03F, 0.002F,
                 paint_shining(0xffe8b0));
    }
    space = space_scaled(space, (1 - 0.95F * stance.fallen) * (1 - 0.3F * stance.rest));
    ModelSpace front = space_facing_viewer(space);
    add_glow(&front, VEC(0, 0, -0.5), 1.7F, 0.95F,
             (Mist){VEC(0.26, 0.09, 0.55), .opacity = 0.6F, .density = 1.2F, .soft = true});
    tentacles(&space, &motion);
    add_ovoid(&space, VEC(0, 0, -0.1), VEC(0.88, 0.5, 0.66),
              (Paint){.colour = 0x0c0818, .substance = SUBSTANCE_SHADOW});
    ModelSpace face =
        space_tipped(space_moved(space, VEC(0, 0, 0.6)), 0.4F * stance.rest - 0.2F * motion.roar);
    eyes(&face, &motion);
    mask(&face, &motion, bared);
    if (bared > 0) {
        part_heart(&face, VEC(0, 0.1, 0.02), 0.11F * bared, VEC(1, 0.7, 0.35), bared);
    }
}
