/* An oil burner behind a stack of glasses, whose irises open for the beam and glow as they heat. */
#include "common/render/models/weapon_parts.h"

#define AXIS_HEIGHT 0.04F

static void glass(const ModelSpace *lens, float along, float radius, float turn, float heat, float shine) {
    ModelSpace mount = space_rolled(space_moved(*lens, VEC(0, AXIS_HEIGHT, along)), turn);
    Paint rim = paint_brass;
    rim.glow = 0.12F + 0.6F * heat * heat;
    rim.colour = heat > 0.6F ? 0xe06828 : rim.colour;
    part_ring(&mount, VEC(0, 0, 0), radius, 0.006F, rim);
    for (int i = 0; i < 3; i++) {
        ModelSpace screw = space_rolled(mount, (float)i * TURN_RADIANS / 3);
        add_cone(&screw, VEC(0, radius, 0), VEC(0, radius + 0.018F, 0), 0.004F, 0.007F, paint_steel);
    }
    add_glow(&mount, VEC(0, 0, 0), radius, radius,
             (Mist){.rim = VEC(0.06F + 0.3F * shine, 0.14F + 0.08F * shine, 0.2F - 0.14F * shine),
                    .core = vec_scale(VEC(0.45, 0.3, 0.08), shine),
                    .opacity = 0.15F,
                    .density = 2});
}

void model_lens(ModelSpace lens, const SceneThing *thing) {
    static const WeaponHold hold = {
        .shift = {0, -0.012F, 0}, .recoil_push = 0.004F, .reload_turn = 0.8F, .reload_tip = 0.15F};
    SceneWeapon motion;
    if (!begin_weapon(&lens, thing, &hold, &motion)) {
        return;
    }
    float seconds = lens.plan->view.seconds;
    float shine = motion.kick > 0 ? 1 : 0;
    float heat = motion.reload > 0 ? 1 - motion.reload : motion.spent;
    float spread = 1 + 0.45F * wave(motion.reload / 2);
    part_grip(&lens, paint_leather);
    add_box(&lens, VEC(0, -0.03, 0.06), VEC(0.006, 0.005, 0.13F * spread), paint_iron);
    add_ovoid(&lens, VEC(0, -0.012, -0.035), VEC(0.03, 0.024, 0.034), paint_brass);
    add_ovoid(&lens, VEC(-0.018, -0.008, -0.045), VEC(0.014, 0.012, 0.018),
              (Paint){.colour = 0xffa828, .gloss = 1, .glow = 0.6F});
    add_cone(&lens, VEC(0, 0.005, -0.03), VEC(0, 0.022, -0.03), 0.013F, 0.008F, paint_iron);
    add_flame(&lens, VEC(0, 0.022, -0.03), 0.012F + 0.009F * shine, 0.4F);
    for (int i = 0; i < 3; i++) {
        float along = (0.03F + 0.075F * (float)i) * spread;
        float radius = 0.03F + 0.0165F * (float)i;
        add_cone(&lens, VEC(0, -0.03, along), VEC(0, AXIS_HEIGHT - radius, along), 0.007F, 0.005F,
                 paint_brass);
        glass(&lens, along, radius, (i % 2 ? -1 : 1) * (0.15F * seconds + 5 * heat) + (float)i, heat, shine);
    }
    if (shine > 0) {
        add_cone(&lens, VEC(0, AXIS_HEIGHT, -0.02), VEC(0, AXIS_HEIGHT, 0.26), 0.002F, 0.009F,
                 (Paint){.colour = 0xfff0b0, .glow = 1.4F});
    }
    part_smoke(&lens, VEC(0, 0.08, 0.12), motion.reload > 0 ? 1 - fraction(motion.reload * 2) : 0,
               VEC(0.3, 0.33, 0.36));
}
