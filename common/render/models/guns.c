/* The weapons that burn powder. */
#include "common/render/models/weapon_parts.h"

static const Paint paint_blued = {.colour = 0x546078, .gloss = 1, .substance = SUBSTANCE_STEEL};

static void pistol_barrel(const ModelSpace *gun) {
    add_cone(gun, VEC(0, 0.018, 0.04), VEC(0, 0.018, 0.25), 0.0175F, 0.0155F, paint_blued);
    add_cone(gun, VEC(0, 0.018, 0.245), VEC(0, 0.018, 0.285), 0.017F, 0.026F, paint_gold);
    add_cone(gun, VEC(0, 0.018, 0.15), VEC(0, 0.018, 0.164), 0.02F, 0.02F, paint_gold);
    add_cone(gun, VEC(0, 0.018, 0.05), VEC(0, 0.018, 0.075), 0.023F, 0.021F, paint_gold);
    add_spindle(gun, VEC(0, -0.008, 0.05), VEC(0, -0.002, 0.17), 0.017F, paint_walnut);
    add_ovoid(gun, VEC(0, 0.04, 0.24), VEC(0.003, 0.012, 0.012), paint_gold);
}

static void pistol_drum(const ModelSpace *gun, float turn, float swung, float loaded) {
    ModelSpace drum = space_rolled(space_moved(*gun, VEC(-0.045F * swung, 0, 0)), turn);
    add_cone(&drum, VEC(0, 0, -0.035), VEC(0, 0, 0.04), 0.033F, 0.033F, paint_blued);
    for (int i = 0; i < 8; i++) {
        ModelSpace chamber = space_rolled(drum, (float)i * TURN_RADIANS / 8);
        if (vec_dot(chamber.up, vec_unit(chamber.origin)) > 0.3F) {
            continue; /* Behind the drum. */
        }
        Paint charge =
            (float)i < loaded * 8 ? (Paint){.colour = 0x48d8ff, .gloss = 1, .glow = 0.7F} : paint_void;
        add_ovoid(&chamber, VEC(0, 0.0285, 0.002), VEC(0.0065, 0.0065, 0.032), charge);
    }
    add_cone(&drum, VEC(0, 0, -0.043), VEC(0, 0, -0.033), 0.028F, 0.035F, paint_gold);
}

void model_pistol(ModelSpace gun, const SceneThing *thing) {
    static const WeaponHold hold = {
        .recoil_push = 0.05F, .recoil_tip = 0.2F, .reload_turn = 0.55F, .reload_tip = 0.4F};
    SceneWeapon motion;
    if (!begin_weapon(&gun, thing, &hold, &motion)) {
        return;
    }
    float reload = motion.reload;
    float swung = ease(0.12F, 0.24F, reload) * ease(0.88F, 0.8F, reload);
    pistol_barrel(&gun);
    add_box(&gun, VEC(0, 0.037, 0), VEC(0.008, 0.005, 0.056), paint_blued);
    add_box(&gun, VEC(0, 0.002, -0.054), VEC(0.011, 0.036, 0.012), paint_blued);
    part_grip(&gun, paint_walnut);
    add_spindle(&gun, VEC(0, 0.02, -0.066), VEC(0, 0.044, -0.088F + 0.03F * weapon_recoil(&motion)), 0.006F,
                paint_gold);
    float turn = (ease(0.7F, 0.1F, motion.kick) + 8 * ease(0.2F, 0.85F, reload)) * TURN_RADIANS / 8;
    pistol_drum(&gun, turn, swung, reload > 0 ? ease(0.25F, 0.8F, reload) : 1);
    part_muzzle_flash(&gun, &motion, VEC(0, 0.018, 0.33));
}

/* A shell that is thrown clear of an open breech, and then the one that is pushed in after it. */
static void reload_shell(const ModelSpace *breech, float side, float reload, float radius, Paint paper) {
    float thrown = bound((reload - 0.2F) / 0.2F, 0, 1);
    float fed = ease(0.5F, 0.66F, reload - side * 0.06F);
    ModelSpace shell = space_moved(*breech, VEC(0, 0.03F * (1 - fed), -0.11F * (1 - fed)));
    if (reload < 0.4F) {
        shell = space_tipped(space_moved(*breech, VEC(0.06F * thrown * (1.5F + side),
                                                      0.2F * wave(thrown * 0.45F), -0.16F * thrown)),
                             5 * thrown);
    } else if (reload < 0.44F + side * 0.06F) {
        return;
    }
    add_cone(&shell, VEC(0, 0, 0.008), VEC(0, 0, 0.06), radius, radius, paper);
    add_cone(&shell, VEC(0, 0, -0.005), VEC(0, 0, 0.01), radius * 1.12F, radius * 1.05F, paint_gold);
}

static void scattergun_barrels(const ModelSpace *barrels, const SceneWeapon *motion) {
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        ModelSpace barrel = space_moved(*barrels, VEC(side * 0.021F, 0.032, 0));
        add_cone(&barrel, VEC(0, 0, 0), VEC(0, 0, 0.3), 0.022F, 0.019F, paint_blued);
        add_cone(&barrel, VEC(0, 0, 0.3), VEC(0, 0, 0.35), 0.019F, 0.028F, paint_brass);
        add_ovoid(&barrel, VEC(0, 0, 0.35), VEC(0.023, 0.023, 0.003), paint_void);
        if (motion->reload > 0) {
            add_ovoid(&barrel, VEC(0, 0, 0), VEC(0.017, 0.017, 0.002), paint_void);
            reload_shell(&barrel, side, motion->reload, 0.016F, paint_matte(0xa02820));
        }
    }
    add_box(barrels, VEC(0, 0.05, 0.15), VEC(0.005, 0.004, 0.15), paint_iron);
    add_ball(barrels, VEC(0, 0.058, 0.295), 0.006F, paint_gold);
    add_ovoid(barrels, VEC(0, 0.004, 0.11), VEC(0.039, 0.026, 0.115), paint_walnut);
    add_ovoid(barrels, VEC(0, 0.024, 0.19), VEC(0.05, 0.036, 0.01), paint_brass);
}

void model_scattergun(ModelSpace gun, const SceneThing *thing) {
    static const WeaponHold hold = {.shift = {-0.03F, 0, 0},
                                    .recoil_push = 0.11F,
                                    .recoil_tip = 0.5F,
                                    .reload_turn = 0.45F,
                                    .reload_tip = 0.35F};
    SceneWeapon motion;
    if (!begin_weapon(&gun, thing, &hold, &motion)) {
        return;
    }
    float broken = ease(0.08F, 0.2F, motion.reload) * ease(0.9F, 0.82F, motion.reload);
    ModelSpace barrels = space_tipped(space_moved(gun, VEC(0, -0.012, 0.012)), 0.6F * broken);
    scattergun_barrels(&barrels, &motion);
    add_box(&gun, VEC(0, 0.008, -0.02), VEC(0.036, 0.027, 0.032), paint_brass);
    add_box(&gun, VEC(0, 0.037, -0.03), VEC(0.005, 0.004, 0.026), paint_blued);
    add_cone(&gun, VEC(0, 0.004, -0.045), VEC(0, -0.025, -0.1), 0.028F, 0.02F, paint_walnut);
    part_grip(&gun, paint_walnut);
    for (int i = 0; i < 2; i++) {
        float side = i == 0 ? -0.026F : 0.026F;
        float cocked = motion.reload > 0             ? ease(0.8F, 0.95F, motion.reload)
                       : motion.spent * 2 > (float)i ? 0
                                                     : 1;
        Vec spur = VEC(side, 0.056F - 0.004F * cocked, -0.035F - 0.035F * cocked);
        add_cone(&gun, VEC(side, 0.02, -0.05), spur, 0.008F, 0.005F, paint_blued);
        add_ball(&gun, spur, 0.008F, paint_steel);
    }
    ModelSpace blast = space_scaled(space_moved(gun, VEC(0, 0.02, 0.4)), 1.7F);
    part_muzzle_flash(&blast, &motion, VEC(0, 0, 0));
    part_smoke(&gun, VEC(0, 0.03, 0.38), motion.kick, VEC(0.3, 0.28, 0.26));
}

void model_flare_gun(ModelSpace gun, const SceneThing *thing) {
    static const WeaponHold hold = {
        .recoil_push = 0.06F, .recoil_tip = 0.7F, .reload_turn = 0.7F, .reload_tip = 0.25F};
    SceneWeapon motion;
    if (!begin_weapon(&gun, thing, &hold, &motion)) {
        return;
    }
    Paint enamel = {.colour = 0xb03020, .gloss = 0.8F, .substance = SUBSTANCE_IRON};
    float broken = ease(0.1F, 0.2F, motion.reload) * ease(0.9F, 0.84F, motion.reload);
    ModelSpace hinge = space_tipped(space_moved(gun, VEC(0, -0.018, 0)), 0.85F * broken);
    ModelSpace barrel = space_moved(hinge, VEC(0, 0.045, -0.02));
    add_cone(&barrel, VEC(0, 0, 0), VEC(0, 0, 0.13), 0.034F, 0.032F, enamel);
    add_cone(&barrel, VEC(0, 0, 0.13), VEC(0, 0, 0.2), 0.032F, 0.056F, paint_brass);
    add_ovoid(&barrel, VEC(0, 0, 0.2), VEC(0.049, 0.049, 0.003), paint_void);
    add_cone(&barrel, VEC(0, 0, 0.002), VEC(0, 0, 0.02), 0.038F, 0.038F, paint_brass);
    add_cone(&barrel, VEC(0, 0, 0.115), VEC(0, 0, 0.13), 0.037F, 0.037F, paint_brass);
    /* Its vents glow while a flare waits behind them. */
    float loaded = motion.reload > 0 ? ease(0.62F, 0.72F, motion.reload) : 1 - motion.spent;
    for (int i = -2; i <= 2; i++) {
        ModelSpace vent = space_rolled(barrel, (float)i * 0.7F);
        add_ovoid(&vent, VEC(0, 0.032, 0.068), VEC(0.005, 0.003, 0.032),
                  loaded > 0 ? (Paint){.colour = 0xff7050, .glow = loaded} : paint_void);
    }
    if (motion.reload > 0) {
        add_ovoid(&barrel, VEC(0, 0, 0), VEC(0.028, 0.028, 0.002), paint_void);
        reload_shell(&barrel, 0, motion.reload, 0.026F, (Paint){.colour = 0xff5030, .glow = 0.5F});
    }
    add_box(&gun, VEC(0, 0.006, -0.04), VEC(0.016, 0.04, 0.018), paint_brass);
    add_box(&gun, VEC(0, -0.02, -0.015), VEC(0.013, 0.011, 0.035), paint_brass);
    add_spindle(&gun, VEC(0, 0.03, -0.056), VEC(0, 0.064, -0.056F - 0.03F * loaded), 0.007F, paint_blued);
    part_grip(&gun, paint_bone);
    part_ring(&gun, VEC(0, -0.125, -0.112), 0.014F, 0.003F, paint_brass);
    if (!gun.plan->no_flashes && weapon_flash(&motion) > 0) {
        add_halo(&gun, VEC(0, 0.03, 0.25), 0.22F, vec_scale(FLARE_LIGHT, 2 * weapon_flash(&motion)));
    }
    part_smoke(&gun, VEC(0, 0.03, 0.22), motion.kick, VEC(0.5, 0.18, 0.16));
}
